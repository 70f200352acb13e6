import{a as o,b as r,c as m}from"./chunk-QJX34Z3O.js";import"./chunk-CR2FWXUN.js";import"./chunk-EMBIDUMY.js";export{o as WorldStateDraft,r as draftsOf,m as resumeDrafts};
