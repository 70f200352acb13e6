var t={min:6,max:18,maxLength:60},n={title:200,content:2e4};export{t as a,n as b};
