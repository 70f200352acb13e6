import{b as o}from"./chunk-BH2SQ54L.js";import"./chunk-QTPN2XL7.js";import"./chunk-EZGHFLBM.js";import"./chunk-KMYHKDMA.js";import"./chunk-GCZ2LBNK.js";export{o as bookEdits};
