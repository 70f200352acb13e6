import"./chunks/chunk-RMYO6JUC.js";import"./chunks/chunk-EMBIDUMY.js";
