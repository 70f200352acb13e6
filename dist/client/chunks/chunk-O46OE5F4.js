import{Sa as e,hc as m}from"./chunk-FIQ4O2SD.js";function o(t){return t&&t.length?m(t,e):0}var u=o;export{u as a};
