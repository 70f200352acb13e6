function n(){return[...crypto.getRandomValues(new Uint32Array(3))].map(t=>t.toString(36).padStart(7,"0")).join("")}export{n as a};
