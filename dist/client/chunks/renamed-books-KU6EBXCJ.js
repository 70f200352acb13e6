import{a as o,b as r}from"./chunk-GRKEUJ3Z.js";import"./chunk-KBQCRBO4.js";export{r as followRenamedBooks,o as relink};
