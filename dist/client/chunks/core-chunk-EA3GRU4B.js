import{ja as o}from"./core-chunk-FZ2HC2AF.js";function f(t){let n=new Uint8Array(o(t,"length")),r=0;for(let e of t)n.set(e,r),r+=e.length;return n}export{f as a};
