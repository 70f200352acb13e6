import{f as r,ja as t}from"./chunk-KBQCRBO4.js";function o(){return r(()=>t("rf-"))[0]}export{o as a};
