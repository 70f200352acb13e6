var e={fileBytes:67108864,unzippedBytes:268435456,entriesInBook:1e5,nameLength:1e3,jsonDepth:64,patternMs:250};export{e as a};
