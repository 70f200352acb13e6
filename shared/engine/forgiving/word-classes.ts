// The closed classes of English words, which show how a neighbouring word is used. A frequency list has no grammar.

const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

export const DETERMINERS = setOf(`
  a an the my your his her its our their this these those no any some each every another all much more little`);

export const SUBJECT_PRONOUNS = setOf('i you he she we they who');

export const OTHER_PRONOUNS = setOf(`
  me him us them it there that myself himself herself yourself someone anyone everyone nobody something anything
  everything nothing im i'm i've you're youre you've we're we've they're`);

/** The word after one of these is a verb. */
export const BEFORE_VERBS = setOf(`
  will would shall should can could may might must cannot can't cant won't wont don't dont doesn't didn't didnt
  shouldn't couldn't wouldn't let please never`);

export const PREPOSITIONS = setOf(`
  to at with for from of in on by into onto about after before behind beside toward towards near past over under
  around between against without like up through until till`);

export const CONJUNCTIONS = setOf('and but or so then if when while because as since that whether maybe now');

export const AUXILIARIES = setOf(`
  is was has had does did will would can could should must might isn't isnt wasn't hasn't hadn't doesn't doesnt didn't
  didnt won't wont can't cant`);

export const IRREGULAR_PASTS = setOf(`
  ate became began bit blew broke brought built came caught chose drank drew drove fell felt flew forgot fought found
  gave got grew heard held hid kept knelt knew lay led left lost made met paid put ran rode rose said sang sat saw sent set
  shook shot slept spoke sprang stole stood swore taught thought threw told took went wept woke won wore wrote`);

/** Words that call or introduce the person who is named next. */
export const BEFORE_NAMES = setOf(`
  hey hi hello thanks sorry goodbye goodnight bye dear oh mr mrs ms miss dr sir lady lord queen king prince princess
  captain sister brother aunt uncle saint goddess named called`);

/** Verbs whose object is a person. Like the next three lists, it holds plain forms and irregular pasts. */
export const VERBS_DONE_TO_PEOPLE = setOf(`
  ask tell told hug kiss greet thank follow meet met visit warn invite call wake woke help join hand nudge poke tap
  grab pull push carry marry introduce remind answer interrupt approach watch trust beg comfort summon worship attack
  rescue teach taught let love miss hate`);

/** Verbs that lead to a person by a preposition: `pray to`, `look at`, `wait for`. */
export const VERBS_AIMED_AT_PEOPLE = setOf(`
  talk speak spoke say said whisper shout yell pray turn look glance stare smile grin wink nod wave listen reply write
  wrote walk go went run ran return bow kneel knelt apologize apologise explain wait search next close over back belong`);

/** Verbs that lead to a person by `with`. The others lead to a manner, as in `smile with joy`. */
export const VERBS_SHARED_WITH_PEOPLE = setOf('go went come came stay talk chat argue agree travel sit sat flirt live');

/** What hope, dawn or ash does when it opens a sentence, and a person seldom does. */
export const VERBS_OF_THINGS = setOf(`
  break broke fade flicker swell bloom blossom stir surge flare spring sprang flutter kindle dwindle drain flood fill
  bubble well drift settle cover coat rain creep crept paint streak blind`);

/** Given names and nicknames that can stand without an article as ordinary words too: `with grace`, `at dawn`. */
export const NAMES_LIKE_MASS_NOUNS = setOf(`
  amber april ash august autumn blaze bliss chance charity chase clay coral crystal dawn destiny dusk ebony faith fate
  felicity flint fortune frost ginger glory grace harmony hazel heather honey honor honour hope iron ivory ivy jade
  jasmine joy justice liberty love luck melody mercy midnight misty moss olive patience peace pepper prudence rain
  rosemary ruby rusty sage sandy scarlet serenity shadow silver sky smoke snow spring steel stone summer sunny
  sunshine thunder trinity twilight unity velvet victory violet winter wisdom frank rich may constance envy fury mist pride
  sorrow temperance valor valour verity wrath`);

/** Those that need an article or a subject as ordinary words: `a rose`, `the sun rose`. */
export const NAMES_LIKE_COUNT_NOUNS = setOf(`
  angel archer bill bob brook buck bud carol chip chuck cliff cole crow daisy dale dean dot drake drew earl echo ember
  eve fawn fern finch flora fox gale gene glen grant guy hawk heath holly hunter iris jack jay lark laurel lily mark
  mason max miles nick nova opal page pat pearl penny piper poppy raven ray reed river rob robin rod rook rose rowan
  skip sparrow spike storm sue tanner victor viper wade ward will willow wren`);

/** Names that are also a time or the weather, which one waits for as one does for a person. */
export const TIMES = setOf('april august autumn dawn dusk may midnight rain snow spring summer twilight winter');

/** Of the names above, those that a lorebook more often has for the thing itself. */
export const NAMES_OFTEN_THINGS = setOf(`
  angel archer ash crow crystal fate flint fox frost hawk honey honor honour hunter iron ivory justice love luck
  midnight moss page peace rain river rod rook shadow silver sky smoke snow spring steel stone storm thunder viper ward
  winter wisdom envy fury mist pride sorrow valor valour wrath`);

export const isGivenName = (word: string): boolean =>
  NAMES_LIKE_MASS_NOUNS.has(word) || NAMES_LIKE_COUNT_NOUNS.has(word);

/** How a plain form may be spelt with -ing. It is a verb if a word list has one of them. */
export const ingForms = (word: string): string[] =>
  [word, word.replace(/e$/, ''), word + word.slice(-1)].map((start) => `${start}ing`);
