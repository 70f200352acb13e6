import{a as o}from"./chunk-UOXLV36K.js";import"./chunk-CR2FWXUN.js";import"./chunk-EMBIDUMY.js";export{o as findEditableBook};
