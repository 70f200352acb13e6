import{a as p}from"./chunk-PMCPSW47.js";function e(o,t){return r=>p(o,{...r,app:t})}export{e as a};
