import{Xd as r}from"./chunk-FIQ4O2SD.js";var n=r(function(t,o,e){t[e?0:1].push(o)},function(){return[[],[]]}),i=n;export{i as a};
