import{a as o}from"./chunk-6GPTIXRJ.js";import"./chunk-OQ2EDWNX.js";import"./chunk-RMYO6JUC.js";import"./chunk-EMBIDUMY.js";export{o as ExportPreview};
