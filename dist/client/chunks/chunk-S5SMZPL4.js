import{c as e}from"./chunk-5DJ3L5KA.js";var o=e("review");export{o as a};
