import{a as o,b as r}from"./chunk-F6L4RE4H.js";import"./chunk-TI3FQFBW.js";export{r as followRenamedBooks,o as relink};
