import"./chunks/chunk-GCZ2LBNK.js";
