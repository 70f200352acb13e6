import{f as r,ja as t}from"./chunk-GCZ2LBNK.js";function o(){return r(()=>t("rf-"))[0]}export{o as a};
