var n=({book:e,uid:r})=>`${r} ${e}`;function o(e,r){return e.book===r.book&&e.uid===r.uid}export{n as a,o as b};
