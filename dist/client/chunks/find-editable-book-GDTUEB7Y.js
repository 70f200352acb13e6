import{a as o}from"./chunk-XRRWJGA7.js";import"./chunk-RMYO6JUC.js";import"./chunk-EMBIDUMY.js";export{o as findEditableBook};
