var t={fileBytes:67108864,unzippedBytes:268435456,entriesInBook:1e5,jsonDepth:64,patternMs:250};export{t as a};
