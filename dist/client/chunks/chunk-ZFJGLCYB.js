import{a,b as i}from"./chunk-FG75ATFQ.js";import{Ta as e,nb as o}from"./chunk-FIQ4O2SD.js";var m=e(function(t){var r=o(t,i);return r.length&&r[0]===t[0]?a(r):[]}),s=m;export{s as a};
