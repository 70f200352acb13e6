import{o as e}from"./chunk-7OPD5FI3.js";function t(){return e().getRequestHeaders()}export{t as a};
