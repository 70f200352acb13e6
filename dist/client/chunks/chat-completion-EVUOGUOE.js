import{c as o,d as r}from"./chunk-YDSOHCP7.js";import"./chunk-KBQCRBO4.js";export{o as currentChatCompletion,r as profileChatCompletion};
