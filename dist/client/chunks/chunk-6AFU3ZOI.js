function n(r,e){return new Promise((o,t)=>{r.then(o,t),e.throwIfAborted(),e.addEventListener("abort",()=>t(e.reason))})}export{n as a};
