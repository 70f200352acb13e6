import{fc as t}from"./chunk-FIQ4O2SD.js";function e(n){return n&&n.length?t(n):[]}var o=e;export{o as a};
