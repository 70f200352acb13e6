import{Db as n}from"./chunk-KBQCRBO4.js";function i(e){return n("span",{class:`rf-badge rf-tone-${e.tone??"neutral"}`,title:e.title,children:e.children})}export{i as a};
