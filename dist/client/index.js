import"./chunks/chunk-CR2FWXUN.js";import"./chunks/chunk-EMBIDUMY.js";
