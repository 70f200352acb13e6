import{c as o,d as r}from"./chunk-VFDC3WXE.js";import"./chunk-GCZ2LBNK.js";export{o as currentChatCompletion,r as profileChatCompletion};
