import{a as o,b as r}from"./chunk-DDQGCHSG.js";import"./chunk-GCZ2LBNK.js";export{r as followRenamedBooks,o as relink};
