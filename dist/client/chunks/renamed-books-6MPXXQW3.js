import{a as o,b as r}from"./chunk-3MZ5QLTJ.js";import"./chunk-RMYO6JUC.js";import"./chunk-EMBIDUMY.js";export{r as followRenamedBooks,o as relink};
