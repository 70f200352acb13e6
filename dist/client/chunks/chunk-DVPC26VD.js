var e=["sillytavern","roleforge"];export{e as a};
