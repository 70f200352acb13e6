import{jc as s}from"./chunk-FIQ4O2SD.js";var a=e=>e.trim().split(/\s+/),x=new Set(a(`
    a about after again all also am an and another any anyone anything are as at be because been before being both but
    by can cannot cant could couldnt did didnt do does doesnt doing done dont during each else ever for from had has have
    having he her here hers herself him himself his how however i if im in into is isnt it its itself ive just may me might
    more most much must my myself no nor not now of oh ok okay on once only onto or other our ours please shall she should so some
    someone something such than that the their theirs them themselves then there these they this those though thus to
    too until upon us very was wasnt we were what whatever when where whether which while who whom whose why will with
    wont would yes yet you your youre yours yourself`)),S=a("tell know happen say describe explain summarise summarize mention mean learn remember feel think lorekeeper"),R=a(`
  able above across against ah air almost alone along already although always among answer anyway appear arm around arrive ask away back bad
  beautiful become begin behind believe below beside best better between big black body boy break bring call care carry catch certain
  change child close cold come continue course cry dark day dear decide deep different door down draw drink early easy eat end enough
  enter even evening every everyone everything eye face fall far fast father feel few fight find fine finish first five follow
  food foot four friend front full get girl give glad go god good great ground grow hair half hand happen happy hard head
  hear heart help high hold home hope hour house hundred indeed inside instead keep kind king know lady land large last late laugh lead
  learn least leave less let lie life light like listen little live long look lord lose love low make man many matter
  maybe mean meet mind minute moment morning mother move name near need never new next nice night nod none nothing off often old
  one open order out outside over own part pass people perhaps pick place point poor prince princess pull put queen quick quiet quite rather reach ready
  real remember reply rest return right rise room round run same say second see seem send set several show side
  since sir sit sleep slow small smile soft son soon sound speak stand start stay step still stop strong sudden sure table take
  talk tell thank thing think three through time today together tomorrow toward try turn two under understand up use voice wait
  walk want watch water way well white whole wish within without woman wonder word work world year young`),f=a(`
  arise,arose,arisen awake,awoke,awoken beat,beaten become,became begin,began,begun behold,beheld bend,bent bid,bade
  bind,bound bite,bitten bleed,bled blow,blew,blown break,broke,broken breed,bred bring,brought build,built burn,burnt
  buy,bought catch,caught choose,chose,chosen cling,clung come,came creep,crept deal,dealt die,dying,died,dies dig,dug
  draw,drew,drawn dream,dreamt drink,drank,drunk drive,drove,driven dwell,dwelt eat,ate,eaten fall,fell,fallen feed,fed
  feel,felt fight,fought find,found flee,fled fling,flung fly,flew,flown forbid,forbade,forbidden forget,forgot,forgotten
  forgive,forgave,forgiven forsake,forsook,forsaken freeze,froze,frozen get,got,gotten give,gave,given go,went,gone,goes,going
  grow,grew,grown hang,hung hear,heard hide,hid,hidden hold,held keep,kept kneel,knelt know,knew,known lay,laid lead,led
  leap,leapt learn,learnt leave,left lend,lent lie,lying,lain,lied,lies light,lit lose,lost make,made mean,meant meet,met
  pay,paid ride,rode,ridden ring,rang,rung rise,risen run,ran say,said see,saw,seen seek,sought sell,sold send,sent
  shake,shook,shaken shine,shone shoot,shot show,shown sing,sang,sung sink,sank,sunk sit,sat slay,slew,slain sleep,slept
  slide,slid smite,smote,smitten speak,spoke,spoken spend,spent spin,spun spring,sprang,sprung stand,stood steal,stole,stolen
  stick,stuck sting,stung strike,struck swear,swore,sworn sweep,swept swim,swam,swum swing,swung take,took,taken
  teach,taught tear,tore,torn tell,told think,thought throw,threw,thrown tie,tied,tying,ties understand,understood use,used,using
  wake,woke,woken wear,wore,worn weave,wove,woven weep,wept win,won write,wrote,written
  child,children dwarf,dwarves elf,elves foot,feet goose,geese knife,knives loaf,loaves man,men mouse,mice ox,oxen
  thief,thieves tooth,teeth wife,wives wolf,wolves woman,women`),E=new Map(f.flatMap(e=>{let[n="",...t]=e.split(",");return t.map(o=>[o,n])}));var i=String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`,g=String.raw`(?:(?![${i}])[\p{L}\p{N}\p{M}]){1,64}`,w=new RegExp(`([${i}])|${g}(?:['\u2019]${g})?`,"gu"),p=new RegExp(`[${i}]`,"u"),m=/[^\n -~\u2010-\u2027]/,b=/[a-zA-Z\d]{1,64}(?:['’][a-zA-Z\d]{1,64})?/g,k=new Set(["a","an","the"]),u=/['’]s$/i;function y(e){return/^\w+$/.test(e)?e.toLowerCase():e.normalize("NFKD").replace(/[\u0300-\u036f]/g,"").normalize("NFC").toLowerCase().replace(u,"").replace(/['’]/g,"").replaceAll("\xDF","ss")}function N(e){let n=s(e,"NFKC"),t=[],o=0;for(let{0:r,1:l,index:d}of n.matchAll(w)){let h=l??y(r),c=k.has(t.at(-1)?.folded??"");h&&t.push({text:r,folded:h,unspaced:l!==void 0,gap:n.slice(o,d),afterArticle:c}),o=d+r.length}return t}function W(e){let n=s(e,"NFKC");return m.test(n)?p.test(n)?void 0:n.match(w)??[]:n.match(b)??[]}function O(e){return e.text.replace(u,"")}function v(e){return new RegExp("^\\p{Lu}","u").test(e.text)}function C(e){return v(e)&&/^[,;]? [*_]{0,2}$/.test(e.gap)}export{x as a,S as b,R as c,E as d,y as e,N as f,W as g,O as h,v as i,C as j};
