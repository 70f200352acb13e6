import{Be as i,De as p,qa as a}from"./chunk-KBQCRBO4.js";var r=class extends Error{name="UnusableReply"};var T=2e3,k=6e4,w=200,M=150;function R({contextTokens:e,userReplyTokens:t=0}){let n=Math.min(T,e/4);return Math.floor(Math.max(n,Math.min(t,e/2)))}function b(e,t){let n=t.contextTokens-R(t)-i(e)-M;if(n>=w)return Math.min(n,k);throw new a("unavailable",`A context of ${t.contextTokens} tokens leaves no room beside the instructions. Raise the context size or shorten the prompt.`)}async function N(e,{system:t,prompt:n},u,y){let l=R(e),c=await e.ask({system:t,prompt:n,replyTokens:l}),o=f(u,c);if(!(o instanceof r))return o;let m=p(c,b(t,e)-i(n)),h=`${n}

Your last answer was:
${m}

That answer ${o.message}. Answer again, in the form asked for and with nothing else.`,s=f(u,await e.ask({system:t,prompt:h,replyTokens:l}));if(!(s instanceof r))return s;let d=y?.();if(d===void 0)throw x(s);return d}function x({message:e}){return new a("unreadable",`The model was asked twice, and its answer ${e}. Nothing was stored.`,{code:"unusable-reply"})}function f(e,t){try{return e(t)}catch(n){if(n instanceof r)return n;throw n}}export{r as a,T as b,b as c,N as d,x as e,f};
