import{a as o,b as r,c as m}from"./chunk-2MGDGP6N.js";import"./chunk-TI3FQFBW.js";export{o as WorldStateDraft,r as draftsOf,m as resumeDrafts};
