function i(t){let e=Promise.resolve(),r=!1;return{run(){return r||(r=!0,e=e.then(()=>(r=!1,t()))),e},settled:()=>e}}export{i as a};
