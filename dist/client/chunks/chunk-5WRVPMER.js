function e(n){return n instanceof Error?n.message:String(n)}export{e as a};
