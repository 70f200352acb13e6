import{a as o}from"./chunk-JJRZHJAT.js";import"./chunk-GCZ2LBNK.js";export{o as findEditableBook};
