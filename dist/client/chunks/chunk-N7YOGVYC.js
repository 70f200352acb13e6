import{jc as m}from"./chunk-FIQ4O2SD.js";var N=/\x1b\[[\d;]{0,20}m/g,_=/[^\P{Cc}\n\t]|[\ufeff\u00ad\u200b]/gu,x=/(?<![^\S\n])[^\S\n]+\n/g;function L(n){let t=n.replace(/\r\n?|[\v\u0085\u2028]/g,`
`).replace(/[\f\u2029]/g,`

`).replace(N,"").replace(_,"").replace(new RegExp("\\p{Cs}","gu"),"\uFFFD").replace(x,`
`).replace(/\n{3,}/g,`

`);return m(t,"NFC").trim()}var T=200,i=1200,A=120,h=16,p=String.raw`[.!?…؟।۔።։]["'”’»›“)\]*_]{0,4}`,d="[\u3002\uFF01\uFF1F\uFF61](?![\u3002\uFF01\uFF1F])[\u300D\u300F\u201D\u2019\uFF09\u3011\u300B]{0,3}",O=String.raw`(?:^|[\s("“])(?:\p{Lu}|Mrs?|Ms|Dr|St|Mt|Prof|Capt|Lt|Sgt|Col|Gen|Rev|vs|e\.g|i\.e)\.`,w=String.raw`(?:^|[\n|])[ \t#>*_-]{0,12}(?:\d{1,3}\.){1,4}[*_]{0,3}`,E=`(?<!${O}|${w})`,B=/^ {0,3}-{3,}[ \t]*$/m;var I=/^(?:#{1,6} .*|\*\*[^*]{1,80}(?<![.!?])\*\*:?|[-*_=|: ]*)$/,R=/^\n\|? ?:?-{2}/,y=[[[/\S(?=\n{1,2}#{1,6} )/gu,-.3],[new RegExp(String.raw`(?:${p}|${d})(?=\n\n)`,"gu"),0],[new RegExp(String.raw`${p}${E}(?=\s{1,8}[^\s\p{Ll}])(?! +\|)|${d}`,"gu"),.25],[/(?<!-:? ?)\|(?=\n(?:\n|\|(?! ?:?-)))/g,0],[/[^\s:](?=\n(?:[-*+•|] |\d{1,3}[.)] |[^\n|]{1,40} \| ))/gu,.75],[/\S(?=\n\n)/gu,1.5]],[[new RegExp(String.raw`[.!?]${E}(?=\s)`,"gu"),0]],[[new RegExp("\\S(?=\\n\\P{Ll})","gu"),0]]],M=[[[/[,;:](?=\s)|[，、；：]/gu,0]],[[/\S(?=\s)/gu,0]],[[/[^\u200d](?=[^\p{M}\u200d])/gu,0]],[[/./gsu,0]]];function $(n){return Math.min(i,Math.max(T,5*Math.sqrt(n)))}var C=n=>n.slice(n.lastIndexOf(`
`)+1),b=n=>n.split(`
`).every(t=>I.test(t));function P(n,t){let e=n.slice(0,t),r=C(e);if(I.test(r)||R.test(n.slice(t,t+h)))return Number.POSITIVE_INFINITY;let s=r.match(/(?<!^ *|\\)\*+|^\*+(?! )|\b_|_\b/g)?.length??0,g=e.match(/^```/gm)?.length??0,o=n.slice(t,t+2),c=o===`
|`||o.startsWith(" ")&&/^ *(?:[-*+]|\d+\.) /.test(r),a=r.startsWith("|")&&!o.startsWith(`
`);return 3*(s%2+Number(a))+g%2+(c?.5:0)}function S(n,t,e,r){let s={length:0,cost:Number.POSITIVE_INFINITY};for(let g of n){for(let[o,c]of g)for(let a of t.matchAll(o)){let u=a.index+a[0].length,l=Math.abs(u-r)/r+c+(Math.min(u,e-u)<A?2:0);if(u>i||l>=s.cost)continue;let f=l+P(t,u);f<s.cost&&(s={length:u,cost:f})}if(s.length>0)break}return s.length}function D(n){return n.slice(0,i).replace(new RegExp("\\p{Cs}$","u"),"").length}function G(n,t,e){if(t<=Math.min(i,e*1.5))return t;let r=S(y,n,t,e);return r>0?r:t<=i?t:S(M,n,t,e)||D(n)}function H(n,t){let e=/\S/g,r=[];for(let s=e.exec(n);s;s=e.exec(n)){let g=n.length-s.index,o=n.slice(s.index,s.index+i+h),c=G(o,g,t);r.push(o.slice(0,c).trimEnd()),e.lastIndex=s.index+c}return r}function W(n){let t=n.slice(-2).join(`

`);return/^#/.test(n.at(-1)??"")&&b(n.at(-1)??"")&&t.length<=i?[...n.slice(0,-2),t]:n}function U(n){let t=[],e=[];for(let r of n.split(B).map(s=>s.trim()))r!==""&&(e.push(r),!(r.startsWith("#")&&b(r))&&(t.push(e.join(`

`)),e=[]));return e.length>0?[...t,e.join(`

`)]:t}function Y(n){let t=$(n.trim().length);return U(n).flatMap(e=>W(H(e,t)))}export{L as a,B as b,Y as c};
