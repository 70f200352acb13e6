import{o as n}from"./chunk-7OPD5FI3.js";function o(t){return n().getTokenCountAsync(t)}export{o as a};
