import{Ta as i,Yb as a,Zb as n,_b as e,sb as o,tb as m}from"./chunk-FIQ4O2SD.js";var p=i(function(t,f){var r=m(f);return e(r)&&(r=void 0),e(t)?a(t,n(f,1,e,!0),o(r,2)):[]}),j=p;export{j as a};
