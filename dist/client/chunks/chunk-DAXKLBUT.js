import{a as o}from"./chunk-URNQKE6M.js";function t(p,e){return r=>o(p,{...r,...e})}export{t as a};
