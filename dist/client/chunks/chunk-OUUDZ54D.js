import{Wd as n}from"./chunk-FIQ4O2SD.js";var p=60;function i(r){return r.length>p||r.includes(`
`)||n(r)!==r?"":r.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}\p{M}]+$/gu,"")}export{i as a};
