import{fc as t}from"./chunk-RMYO6JUC.js";function e(n){return n&&n.length?t(n):[]}var o=e;export{o as a};
