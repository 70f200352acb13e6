import{a as o,b as r,c as m}from"./chunk-WAQUTBRW.js";import"./chunk-RMYO6JUC.js";import"./chunk-EMBIDUMY.js";export{o as WorldStateDraft,r as draftsOf,m as resumeDrafts};
