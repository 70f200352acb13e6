import{a as o}from"./chunk-IFFP7JTI.js";import"./chunk-FIQ4O2SD.js";import"./chunk-EMBIDUMY.js";export{o as findEditableBook};
