function a({windowLocation:n},o,i){n.value={tab:"books",book:o,uid:i}}export{a};
