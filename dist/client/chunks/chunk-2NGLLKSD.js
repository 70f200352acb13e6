import{ac as n,sb as m,xc as s}from"./chunk-FIQ4O2SD.js";function e(t,r){var o={};return r=m(r,3),s(t,function(u,a,f){n(o,a,r(u,a,f))}),o}var b=e;export{b as a};
