import{B as t}from"./chunk-QK64LNL3.js";import{g as r}from"./chunk-7OPD5FI3.js";function o(){return r(()=>t("rf-"))[0]}export{o as a};
