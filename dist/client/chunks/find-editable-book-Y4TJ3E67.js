import{a as o}from"./chunk-WGN7AFGF.js";import"./chunk-TI3FQFBW.js";export{o as findEditableBook};
