import{a as o}from"./chunk-OKUCYRLW.js";import"./chunk-CJ2C5ONU.js";import"./chunk-CR2FWXUN.js";import"./chunk-EMBIDUMY.js";export{o as ExportPreview};
