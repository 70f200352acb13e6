import{a as o,b as r,c as m}from"./chunk-CHX6FXLS.js";import"./chunk-FIQ4O2SD.js";import"./chunk-EMBIDUMY.js";export{o as WorldStateDraft,r as draftsOf,m as resumeDrafts};
