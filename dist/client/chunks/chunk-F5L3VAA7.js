var t={least:6,most:18,longest:60},o={title:200,content:2e4};export{t as a,o as b};
