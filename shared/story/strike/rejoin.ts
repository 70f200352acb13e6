import { UNSPACED_SCRIPT } from '../entities/words';

const CONJUNCTION =
  '(?:and|but|or|yet|so|while|though|although|because|und|aber|et|mais|y|pero|и|но|而且|并且|但是|そして)';
/** The comma of "5,000" and the dash of "10–20" part nothing. */
const NOT_IN_NUMBER = String.raw`(?!(?<=\d)[,–]\d)`;
const PUNCTUATION = String.raw`(?:${NOT_IN_NUMBER}[,;，；、—–+]|\s-\s)`;
const NOT_IN_WORD = String.raw`(?!(?<=[\p{sc=Latn}\p{sc=Cyrl}'’-])[\p{sc=Latn}\p{sc=Cyrl}'’-])`;
const WORD_JOIN = `${NOT_IN_WORD}${CONJUNCTION}${NOT_IN_WORD}`;
/** What stands between two clauses, or two items of a list. */
const JOIN = String.raw`\s*(?:${PUNCTUATION}+\s*(?:${WORD_JOIN})?|${WORD_JOIN})\s*`;
const STARTS_WITH_JOIN = new RegExp(`^${JOIN}`, 'u');
const ENDS_WITH_JOIN = new RegExp(`${JOIN}$`, 'u');
const UP_TO_LAST_JOIN = new RegExp(`^.*${JOIN}`, 'u');
const FROM_FIRST_JOIN = new RegExp(`${JOIN}.*$`, 'u');

// English alone is read for its grammar. Other languages are cut by their punctuation and conjunctions.
const AUXILIARY = String.raw`(?:is|are|was|were|has|have|had|can|will|does)\b`;
const VERB = String.raw`(?:(?:still|now|also|often|never|always) )?(?:${AUXILIARY}|(?!(?:his|its|this|as|thus|perhaps)\b)\p{Ll}+[^su\s]s\b)`;
const NAME = String.raw`(?:\p{Lu}[\p{L}'’-]*|\{\{\w+\}\})`;
const SUBJECT = new RegExp(
  String.raw`^(?:(?:The|Her|His|Their)(?: \S+){1,3}?(?= ${AUXILIARY})|(?!(?:The|Her|His|Their|An?) \p{Ll})${NAME}(?: ${NAME})*(?= ${VERB}|,|$))`,
  'u',
);
const STARTS_WITH_VERB = new RegExp(`^${VERB}`, 'u');
const CLAUSE_START = String.raw`(?:${VERB}|(?:s?he|it|they|who|which)\b)`;
const STARTS_CLAUSE = new RegExp(`^${CLAUSE_START}`, 'u');
/** Where one clause ends and the next begins. The "and" of "alive and well" is no such place. */
export const CLAUSE_BREAK = new RegExp(`${NOT_IN_NUMBER}[,;，；、]|${WORD_JOIN}(?= ${CLAUSE_START})`, 'gu');
const OPTIONAL_PHRASE = /^(?:with|without|in|on|at|by|near|for|since|from|under|as|who|which|that|when|where)\b/;
/** A sentence's opening that says nothing by itself, and a last clause that hangs on the one before it. */
const OPENING_ONLY = /^(?:(?:When|Whenever|If|Unless|Once|With|After|Before) [^,;]*|An? \S+)$/;
const DEPENDENT = /^(?:which|\p{Ll}{3,}(?<!th)ing) [^,;]*$/u;
const LAST_LIST_ITEM = /, (?!(?:and|or|but|who|which) )([^\s,]+(?: [^\s,]+)?)$/;
const DANGLING = new RegExp(String.raw`\b(?:${AUXILIARY}|an?|the|of|to|very|still|not)\s*$`);

/** A sentence without its final punctuation, in three parts. */
export interface StruckSentence {
  readonly head: string;
  readonly struck: string;
  readonly tail: string;
}

const wordCount = (text: string) => text.split(/\s+/).filter(Boolean).length;
const lastClauseStart = (text: string) => UP_TO_LAST_JOIN.exec(text)?.[0].length ?? 0;

/** What a sentence says without its struck part. A clause that cannot stand without that part goes with it. */
export function rejoin(sentence: StruckSentence): string {
  const parts = withJoinsOutside(sentence);
  const { head, tail } = parts;
  const startsClause = head === '' || ENDS_WITH_JOIN.test(head);
  const endsClause = tail === '' || STARTS_WITH_JOIN.test(tail);
  if (startsClause && endsClause) return withoutClause(parts);
  if (startsClause) return withoutClauseStart(parts);
  if (endsClause) return withoutClauseEnd(parts);
  return head + (head.endsWith(' ') ? tail.trimStart() : tail);
}

function withJoinsOutside({ head, struck, tail }: StruckSentence): StruckSentence {
  const leading = STARTS_WITH_JOIN.exec(struck)?.[0] ?? '';
  const trailing = ENDS_WITH_JOIN.exec(struck.slice(leading.length))?.[0] ?? '';
  return {
    head: head + leading,
    struck: struck.slice(leading.length, struck.length - trailing.length),
    tail: trailing + tail,
  };
}

function withoutClause({ head, struck, tail }: StruckSentence): string {
  const before = head.replace(ENDS_WITH_JOIN, '');
  const after = tail.replace(STARTS_WITH_JOIN, '');
  if (before === '') return asSentenceStart(after, struck, STARTS_WITH_JOIN.exec(tail)?.[0] ?? '');
  if (after === '') return asSentenceEnd(before, head.slice(before.length));
  const isAside = /^(?:who|whose|which)\b/.test(struck) || SUBJECT.exec(before)?.[0] === before;
  return isAside && STARTS_WITH_VERB.test(tail.replace(/^\W+/, '')) ? `${before} ${after}` : before + tail;
}

/** Makes a sentence of what came before the struck last clause. */
function asSentenceEnd(start: string, join: string): string {
  if (OPENING_ONLY.test(start)) return '';
  const conjunction = /\b(?:and|or)\b/.exec(join)?.[0];
  const closed = conjunction ? start.replace(LAST_LIST_ITEM, ` ${conjunction} $1`) : start;
  return closed.replace(/^(?:Although|Though|While|Because) (.)/, (_, first) => first.toUpperCase());
}

/** Makes a sentence of what followed the struck first clause, whose subject it may share. */
function asSentenceStart(rest: string, struck: string, join: string): string {
  if (!/^(?:\p{Lu}|\{\{)/u.test(struck)) return rest;
  // Such as the "well" of "Mara is alive and well".
  if (wordCount(rest) < 2 && /\p{L}/u.test(join) && !UNSPACED_SCRIPT.test(rest) && !STARTS_WITH_VERB.test(rest))
    return '';
  if (DEPENDENT.test(rest) && join.trim() === ',') return '';
  const subject = SUBJECT.exec(struck)?.[0];
  // A word that stands alone before a comma is more likely a plural in a list than a verb.
  if (subject && STARTS_WITH_VERB.test(rest) && !/^\S+,/.test(rest)) return `${subject} ${rest}`;
  return rest.charAt(0).toUpperCase() + rest.slice(1);
}

function withoutClauseStart({ head, struck, tail }: StruckSentence): string {
  const isOneWord = wordCount(struck) < 2 && !UNSPACED_SCRIPT.test(struck);
  if (!isOneWord) return withoutClause({ head, struck, tail: FROM_FIRST_JOIN.exec(tail)?.[0] ?? '' });
  return head === '' ? asSentenceStart(tail.trimStart(), struck, '') : head.replace(/,\s*$/, ' ') + tail.trimStart();
}

function withoutClauseEnd({ head, struck, tail }: StruckSentence): string {
  const at = lastClauseStart(head);
  const clause = head.slice(at);
  const predicate = clause.slice(SUBJECT.exec(clause)?.[0].length ?? 0);
  if (OPTIONAL_PHRASE.test(struck) && wordCount(predicate) > 1 && !DANGLING.test(clause)) return head.trimEnd() + tail;

  const after = tail.replace(STARTS_WITH_JOIN, '');
  const isNextClause = /^\s*(?:[;；]|,\s*(?:and|but|so|yet|while|though|und|aber|mais|pero|но)\s)/.test(tail);
  // The next item of a list takes the struck one's place.
  if (after !== '' && !isNextClause && !STARTS_CLAUSE.test(after)) return head + after;
  return withoutClause({ head: head.slice(0, at), struck: clause + struck, tail });
}
