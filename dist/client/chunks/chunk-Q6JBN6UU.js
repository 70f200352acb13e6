import{pb as p}from"./chunk-FIQ4O2SD.js";var r=/[\\^$.*+?()[\]{}|]/g,a=RegExp(r.source);function o(e){return e=p(e),e&&a.test(e)?e.replace(r,"\\$&"):e}var c=o;export{c as a};
