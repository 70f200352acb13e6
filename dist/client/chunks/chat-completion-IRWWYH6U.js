import{c as o,d as r}from"./chunk-5HTXZA73.js";import"./chunk-TI3FQFBW.js";export{o as currentChatCompletion,r as profileChatCompletion};
