import type { ParsedText, ParsedWord, Spelling } from './parsed-text';
import * as classes from './word-classes';
import { canBeVerb, plainForms } from './word-forms';

/** A word with its neighbours. A neighbour is `''` where punctuation or the text's end comes first. */
export interface Usage {
  readonly word: ParsedWord;
  readonly before: string;
  readonly twoBefore: string;
  readonly after: string;
  readonly twoAfter: string;
  /** The word that follows, even after punctuation. */
  readonly next: ParsedWord | undefined;
  readonly capitalizesNames: boolean;
}

export function usageAt({ words, capitalizesNames }: ParsedText, index: number): Usage {
  const joined = (at: number) => words[at]?.gap === 'space' || words[at]?.gap === 'hyphen';
  const formAt = (at: number, reached: boolean) => (reached ? neighbourForm(words[at]?.spelling) : '');
  return {
    word: words[index] as ParsedWord,
    before: formAt(index - 1, joined(index)),
    twoBefore: formAt(index - 2, joined(index) && joined(index - 1)),
    after: formAt(index + 1, joined(index + 1)),
    twoAfter: formAt(index + 2, joined(index + 1) && joined(index + 2)),
    next: words[index + 1],
    capitalizesNames,
  };
}

/** `where's` and `she'll` keep their word, and `let's` is `we`. Any other possessive does the work of `his`. */
function neighbourForm(spelling: Spelling | undefined): string {
  if (!spelling?.possessive) return spelling?.form ?? '';
  if (spelling.form === 'let') return 'we';
  return /^(?:i|you|he|she|it|we|they|that|there|where|who|how)$/.test(spelling.form) ? spelling.form : 'his';
}

const isVerbIn = (verbs: ReadonlySet<string>, word: string) => plainForms(word).some((form) => verbs.has(form));

/** Whether a word can follow `she` as its verb. */
export function isFiniteVerb(word: string): boolean {
  if (classes.AUXILIARIES.has(word) || classes.IRREGULAR_PASTS.has(word)) return true;
  return /(?:[^s]s|ed)$/.test(word) && !startsObject(word) && plainForms(word).slice(1).some(canBeVerb);
}

const startsObject = (word: string) =>
  classes.DETERMINERS.has(word) || classes.OTHER_PRONOUNS.has(word) || classes.SUBJECT_PRONOUNS.has(word);
const isAdverb = (word: string) => /ly$|^(?:just|still|only|also|always|never|then)$/.test(word);
const opensClause = ({ before }: Usage) => before === '' || classes.CONJUNCTIONS.has(before);
const verbAfter = ({ after, twoAfter }: Usage) => (isAdverb(after) ? twoAfter : after);

export const isCapitalizedMidSentence = ({ word }: Usage): boolean =>
  word.gap !== 'stop' && word.spelling.letterCase === 'capital';

/** `I wish`, `should book`, `and lock the door`. */
export function isUsedAsVerb(usage: Usage): boolean {
  const { word, before, twoBefore, after } = usage;
  if (word.spelling.possessive || isCapitalizedMidSentence(usage)) return false;
  if (!plainForms(word.spelling.form).some(canBeVerb)) return false;
  const lead = isAdverb(before) && before !== 'never' ? twoBefore : before;
  if (classes.SUBJECT_PRONOUNS.has(lead) || classes.BEFORE_VERBS.has(lead)) return true;
  return (opensClause(usage) || before === 'to') && startsObject(after) && after !== 'that';
}

/** `hope is all we have` speaks of the thing, and `hope is waiting` of the person. */
function isSubjectOfPersonalVerb(usage: Usage): boolean {
  const verb = verbAfter(usage);
  if (!opensClause(usage) || !isFiniteVerb(verb)) return false;
  if (!classes.NAMES_LIKE_MASS_NOUNS.has(usage.word.spelling.form)) return true;
  if (/^(?:is|was)$/.test(verb)) return !/^(?:a|all|what|lost|for|something|everything)$/.test(usage.twoAfter);
  return !isVerbIn(classes.VERBS_OF_THINGS, verb);
}

function isObjectOfPersonalVerb({ word, before, twoBefore, after }: Usage): boolean {
  if (/^(?:ash|stone|smoke|steel|snow|rain)$/.test(word.spelling.form) && /^turn/.test(twoBefore)) return false;
  // `the attack will not land` has a noun and a verb.
  if (/^(?:not|be|have)$/.test(after)) return false;
  if (before === 'for' && classes.TIMES.has(word.spelling.form)) return false;
  if (before === 'with') return isVerbIn(classes.VERBS_SHARED_WITH_PEOPLE, twoBefore);
  if (!/^(?:to|at|for|toward|towards)$/.test(before)) return isVerbIn(classes.VERBS_DONE_TO_PEOPLE, before);
  // `go to mark the map` has an object after it, and `leave at dawn` a verb that is aimed at nobody.
  if (before === 'to' && classes.DETERMINERS.has(after)) return false;
  if (before === 'at')
    return /^(?:look|glanc|star[ei]|smil|grin|wink|nod|wav|shout|yell|point|laugh|over)/.test(twoBefore);
  return isVerbIn(classes.VERBS_AIMED_AT_PEOPLE, twoBefore) || (before === 'to' && /^(?:it|them)$/.test(twoBefore));
}

/** Signs of a name that hold even where the writer gives other names a capital. */
const STRONG_SIGNS: readonly ((usage: Usage) => boolean)[] = [
  ({ word, before, twoBefore }) =>
    word.spelling.possessive && (!classes.DETERMINERS.has(twoBefore) || endsPhrase(before)),
  ({ before }) => classes.BEFORE_NAMES.has(before),
  ({ before, twoBefore, after, twoAfter }) =>
    (before === '' && after === 'and' && /^(?:i|me)$/.test(twoAfter)) || (before === 'and' && twoBefore === 'me'),
  (usage) => !classes.DETERMINERS.has(usage.twoBefore) && isObjectOfPersonalVerb(usage),
];

const WEAK_SIGNS: readonly ((usage: Usage) => boolean)[] = [
  isSubjectOfPersonalVerb,
  // Someone is called: `rose, come here`, or `are you there, rose?`. In `he stood, rose, and left`, nobody is.
  ({ word, before, after, next }) =>
    before === '' && after === '' && (word.gap === 'stop' ? /^[,?!]?$/.test(word.closer) : next?.gap !== 'comma'),
  ({ before, twoBefore }) => twoBefore === '' && /^(?:sa(?:ys|id)|repl|whisper|mutter|shout)/.test(before),
  // A question about someone: `where is rose`, `is grace still angry`.
  ({ before, twoBefore, after }) =>
    /^(?:where|who|how)$/.test(before) ||
    (classes.AUXILIARIES.has(before) && after !== 'to' && /^(?:|where|who|how|what|why|when)$/.test(twoBefore)),
  // `i give hope the key` has two objects.
  ({ before, after }) => /^(?:give|gave|show|offer|pass|toss|bring|buy)/.test(before) && classes.DETERMINERS.has(after),
  isBareCountNoun,
];

/** A count noun needs an article, so `beside raven` and `i see raven` name someone. */
function isBareCountNoun({ word, before, twoBefore, after }: Usage): boolean {
  if (classes.NAMES_LIKE_MASS_NOUNS.has(word.spelling.form) || IDIOMS.has(`${before} ${word.spelling.form}`))
    return false;
  if (before === 'to') return !startsObject(after) && !(canBeVerb(word.spelling.form) && after !== '');
  if (classes.PREPOSITIONS.has(before)) return endsPhrase(after);
  const followsVerb = classes.SUBJECT_PRONOUNS.has(twoBefore) && !isAdverb(before) && !/^(?:too|both)$/.test(before);
  return followsVerb && !classes.AUXILIARIES.has(before) && !classes.CONJUNCTIONS.has(before);
}

const IDIOMS: ReadonlySet<string> = new Set(['at will', 'of will', 'by will', 'for miles', 'of rose', 'of pearl']);

/** False where the word describes the next one, as in `with rose petals`. */
const endsPhrase = (after: string) =>
  after === '' ||
  startsObject(after) ||
  isAdverb(after) ||
  /ing$|^(?:again|too|here|today|tonight|first)$/.test(after) ||
  classes.PREPOSITIONS.has(after) ||
  classes.CONJUNCTIONS.has(after) ||
  classes.AUXILIARIES.has(after);

/** At the start of a sentence every word has a capital, so what follows decides. */
function opensSentenceAsName(usage: Usage): boolean {
  const { word, after, twoAfter, next } = usage;
  if (after === '' || word.spelling.possessive || after === 'who') return true;
  // `Hope and I` are people, and `Hope and despair` are not.
  if (after === 'and' || after === 'or') return startsObject(twoAfter) || usage.capitalizesNames;
  // `Rose Tyler` is a full name, but `Will Marlow come?` and `Hope I am not late` are not.
  if (next?.spelling.letterCase === 'capital' && !startsObject(after)) {
    return !/^(?:will|may|hope)$/.test(word.spelling.form) || (word.spelling.form === 'will' && isFiniteVerb(twoAfter));
  }
  return isSubjectOfPersonalVerb(usage);
}

/** Whether a word that is both a name and an ordinary word is used as the name here. */
export function isUsedAsName(usage: Usage): boolean {
  const { word, before, next } = usage;
  if (isCapitalizedMidSentence(usage)) return true;
  // `Rose-chan` is the name, and `rose-coloured` is not.
  if (next?.gap === 'hyphen') return /^(?:chan|san|kun|sama|senpai|sensei)$/.test(usage.after);
  if (word.spelling.letterCase === 'capital') return opensSentenceAsName(usage);
  if (word.gap === 'hyphen' || classes.DETERMINERS.has(before)) return false;
  // The word after a pronoun is its verb, except in `thank you rose`.
  if (classes.SUBJECT_PRONOUNS.has(before)) return before === 'you' && /^(?:thank|love|miss)$/.test(usage.twoBefore);
  const shows = (sign: (usage: Usage) => boolean) => sign(usage);
  return STRONG_SIGNS.some(shows) || (!usage.capitalizesNames && WEAK_SIGNS.some(shows));
}

/** Whether the word stands for one particular thing: `the order`, but not `an order` or `in order`. */
export function isUsedAsTitle(usage: Usage): boolean {
  if (isCapitalizedMidSentence(usage)) return true;
  return !isUsedAsVerb(usage) && !/^(?:a|an|no|in|on|of|at|by)$/.test(usage.before);
}
