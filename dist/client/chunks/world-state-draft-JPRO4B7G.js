import{a as o,b as r,c as m}from"./chunk-EWHGFX3S.js";import"./chunk-KBQCRBO4.js";export{o as WorldStateDraft,r as draftsOf,m as resumeDrafts};
