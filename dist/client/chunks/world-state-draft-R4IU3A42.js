import{a as o,b as r,c as m}from"./chunk-SLFHB7RJ.js";import"./chunk-GCZ2LBNK.js";export{o as WorldStateDraft,r as draftsOf,m as resumeDrafts};
