import{c as t,pb as e}from"./chunk-FIQ4O2SD.js";var n=0;function i(u){var o=++n;return e(u)+o}var r=i;function I(){return t(()=>r("rf-"))[0]}export{I as a};
