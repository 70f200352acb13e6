function a(r){let n=new AbortController;for(let o of r)o.aborted?n.abort(o.reason):o.addEventListener("abort",()=>n.abort(o.reason),{signal:n.signal});return n.signal}export{a};
