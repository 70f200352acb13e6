function u(l){let e=n=>{n!==null&&(l.value=n)};return{value:l.value,onChange:e}}export{u as a};
