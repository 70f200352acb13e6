import{b as o}from"./chunk-3KF6PM6L.js";import"./chunk-WWGDS4HI.js";import"./chunk-UXPJSE63.js";import"./chunk-METHBPIG.js";import"./chunk-TI3FQFBW.js";export{o as bookEdits};
