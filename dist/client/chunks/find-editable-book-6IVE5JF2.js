import{a as o}from"./chunk-BCPUDSAN.js";import"./chunk-KBQCRBO4.js";export{o as findEditableBook};
