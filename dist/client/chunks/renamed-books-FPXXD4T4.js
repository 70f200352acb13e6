import{a as o,b as r}from"./chunk-IPU7HVWU.js";import"./chunk-CR2FWXUN.js";import"./chunk-EMBIDUMY.js";export{r as followRenamedBooks,o as relink};
