import{a as o,b as r}from"./chunk-YHC4KTSM.js";import"./chunk-FIQ4O2SD.js";import"./chunk-EMBIDUMY.js";export{r as followRenamedBooks,o as relink};
