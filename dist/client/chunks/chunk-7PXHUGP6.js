import{a as n}from"./chunk-FBM4M36X.js";function o(t){return n().getTokenCountAsync(t)}export{o as a};
