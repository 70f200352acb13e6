const list = (text: string) => text.trim().split(/\s+/);

/** Words that carry the grammar of a question, and say nothing of its subject. */
export const FILLER_WORDS: ReadonlySet<string> = new Set(
  list(`
    a about after again all also am an and another any anyone anything are as at be because been before being both but
    by can cannot cant could couldnt did didnt do does doesnt doing done dont during each else ever for from had has have
    having he her here hers herself him himself his how however i if im in into is isnt it its itself ive just may me might
    more most much must my myself no nor not now of oh ok okay on once only onto or other our ours please shall she should so some
    someone something such than that the their theirs them themselves then there these they this those though thus to
    too until upon us very was wasnt we were what whatever when where whether which while who whom whose why will with
    wont would yes yet you your youre yours yourself`),
);

/** Words with which people frame a question: "tell me, Lorekeeper", "what happened", "what is known". */
export const FRAMING_WORDS = list(
  'tell know happen say describe explain summarise summarize mention mean learn remember feel think lorekeeper',
);

/** Words so common that two texts which share them need not be about the same thing. */
export const EVERYDAY_WORDS = list(`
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
  walk want watch water way well white whole wish within without woman wonder word work world year young`);

/** Irregular words. Each group is a base form, followed by the forms that no suffix rule reduces to it. */
const IRREGULAR_GROUPS = list(`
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
  thief,thieves tooth,teeth wife,wives wolf,wolves woman,women`);

export const PLAIN_FORMS: ReadonlyMap<string, string> = new Map(
  IRREGULAR_GROUPS.flatMap((group) => {
    const [plain = '', ...forms] = group.split(',');
    return forms.map((form) => [form, plain] as const);
  }),
);
