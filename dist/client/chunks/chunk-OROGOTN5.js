import{yc as e}from"./chunk-FIQ4O2SD.js";function u(f,i){var r=[];return e(f,function(t,n,o){i(t,n,o)&&r.push(t)}),r}var s=u;export{s as a};
