import{p as r}from"./chunk-7OPD5FI3.js";async function t(){return(await r("/scripts/user.js")).getCurrentUserHandle()}export{t as a};
