import{M as n}from"./chunk-FIQ4O2SD.js";function a(l,o,d){for(var f=-1,h=l.length;++f<h;){var e=l[f],i=o(e);if(i!=null&&(m===void 0?i===i&&!n(i):d(i,m)))var m=i,x=e}return x}var g=a;export{g as a};
