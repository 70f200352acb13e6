import"./chunks/chunk-KBQCRBO4.js";
