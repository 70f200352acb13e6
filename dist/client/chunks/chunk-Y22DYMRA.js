function t(r){return r.replace(/\{(?=\\?\{)|<(?=(?:user|bot|char|charifnotgroup|group)>)/gi,"$&\u200B")}export{t as a};
