import{b as o}from"./chunk-MM6OBC64.js";import"./chunk-NEDSLEVT.js";import"./chunk-DI5QJJGS.js";import"./chunk-LGNYD5XH.js";import"./chunk-KBQCRBO4.js";export{o as bookEdits};
