function e(){return SillyTavern.getContext()}function n(t){return import(t)}function l(t,...r){return e().t(t,...r)}export{e as a,n as b,l as c};
