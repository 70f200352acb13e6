import{a as o,b as r,c as m}from"./chunk-V2ZDC3GT.js";import"./chunk-TI3FQFBW.js";export{m as adaptToHostScan,r as addToLoaded,o as asHostEntry};
