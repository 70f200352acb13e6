function e(l){let a=n=>{n!==null&&(l.value=n)};return{value:l.value,onChange:a}}export{e as a};
