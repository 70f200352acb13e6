import{kc as n}from"./chunk-FIQ4O2SD.js";function i(e){return n("span",{class:`rf-badge rf-tone-${e.tone??"neutral"}`,title:e.title,children:e.children})}export{i as a};
