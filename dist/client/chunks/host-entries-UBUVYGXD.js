import{a as o,b as r,c as m}from"./chunk-U5TCJEJK.js";import"./chunk-KBQCRBO4.js";export{m as adaptToHostScan,r as addToLoaded,o as asHostEntry};
