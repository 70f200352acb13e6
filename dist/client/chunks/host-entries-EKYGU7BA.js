import{a as o,b as r,c as m}from"./chunk-I7H6B77C.js";import"./chunk-GCZ2LBNK.js";export{m as adaptToHostScan,r as addToLoaded,o as asHostEntry};
