import{a as o}from"./chunk-BTPDMCR2.js";import"./chunk-ITFX2P2C.js";import"./chunk-FIQ4O2SD.js";import"./chunk-EMBIDUMY.js";export{o as ExportPreview};
