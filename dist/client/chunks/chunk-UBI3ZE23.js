import{a as t}from"./chunk-XOOWNC5D.js";function n(r){let u=t(1),e;return()=>(e??=u(()=>(e=void 0,r())),e)}export{n as a};
