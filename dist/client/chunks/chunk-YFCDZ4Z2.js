import{a as o}from"./chunk-PMCPSW47.js";function t(p,e){return r=>o(p,{...r,...e})}export{t as a};
