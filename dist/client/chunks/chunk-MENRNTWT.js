import{b as r}from"./chunk-FBM4M36X.js";async function t(){return(await r("/scripts/user.js")).getCurrentUserHandle()}export{t as a};
