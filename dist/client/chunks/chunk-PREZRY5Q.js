function l(a){let e=n=>{a.value=n};return{value:a.value,onChange:e}}export{l as a};
