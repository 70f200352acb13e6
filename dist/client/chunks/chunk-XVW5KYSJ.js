import{fc as t}from"./chunk-CR2FWXUN.js";function e(n){return n&&n.length?t(n):[]}var o=e;export{o as a};
