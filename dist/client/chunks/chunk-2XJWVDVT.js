import{D as t}from"./chunk-L3UN6O2V.js";import{g as r}from"./chunk-7OPD5FI3.js";function o(){return r(()=>t("rf-"))[0]}export{o as a};
