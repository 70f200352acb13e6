function o(r){return r.replace(/\{(?=\\?\{)|<(?=(?:user|bot|char|charifnotgroup|group)>)/gi,"$&\u200B")}export{o as a};
