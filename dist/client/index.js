import"./chunks/chunk-TI3FQFBW.js";
