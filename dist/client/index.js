import"./chunks/chunk-FIQ4O2SD.js";import"./chunks/chunk-EMBIDUMY.js";
