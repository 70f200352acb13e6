import{g as r}from"./chunk-CHXMBJBK.js";import{L as t}from"./chunk-HWVBC55B.js";function o(){return r(()=>t("rf-"))[0]}export{o as a};
