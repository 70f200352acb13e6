import{yc as e}from"./chunk-CR2FWXUN.js";function u(f,i){var r=[];return e(f,function(t,n,o){i(t,n,o)&&r.push(t)}),r}var s=u;export{s as a};
