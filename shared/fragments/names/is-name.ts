import { isCommon, isEveryday } from '../../engine/forgiving/common-words';
import { isGivenName } from '../../engine/forgiving/word-classes';
import { plainForms } from '../../engine/forgiving/word-forms';
import { isWord } from '../../engine/forgiving/word-list';
import type { NameCandidate } from './candidates';
import type { Clause } from './clauses';
import { PARTICLES, TITLES } from './name-words';

export interface WordUsage {
  /** How often a document has each word in lower case. */
  readonly lowerCase: ReadonlyMap<string, number>;
  /** In another language every word looks invented. */
  readonly isEnglish: boolean;
}

export function wordUsageOf(clauses: readonly Clause[]): WordUsage {
  const lowerCase = new Map<string, number>();
  let [all, common] = [0, 0];
  for (const { text, folded } of clauses.flatMap(({ words }) => words)) {
    if (!/^\p{Ll}/u.test(text)) continue;
    lowerCase.set(folded, (lowerCase.get(folded) ?? 0) + 1);
    all++;
    if (isCommon(folded)) common++;
  }
  return { lowerCase, isEnglish: common * 2 >= all };
}

/** Whether a folded word is in no English dictionary, even without its ending. */
export const isInvented = (word: string): boolean =>
  !isWord(word) && !plainForms(word).some((form) => form.length > 4 && isWord(form));

export const hasTitle = (words: readonly string[]): boolean => words.length > 1 && TITLES.has(words[0] ?? '');

function isOneWordName(candidate: NameCandidate, { lowerCase, isEnglish }: WordUsage): boolean {
  const { words, uses, midSentence, asNoun, afterThe, asPlace, asPerson, inHeading } = candidate;
  const [word = ''] = words;
  const inLowerCase = lowerCase.get(word) ?? 0;
  if (word.length < 3 && isWord(word)) return false;
  if (isInvented(word)) {
    if (midSentence > 0) return inLowerCase <= uses;
    return isEnglish && inLowerCase === 0 && uses > inHeading && !/.{5}(?:ly|ed|ing|[^aui]s)$/.test(word);
  }
  if (asPerson > 0 && (midSentence > 0 || (inLowerCase === 0 && !isEveryday(word)))) return true;
  if (midSentence > 0 && inLowerCase === 0 && !isCommon(word)) return true;
  if (asNoun === 0 || inLowerCase > 2 * midSentence) return false;
  if (!isCommon(word)) return afterThe + asPlace > 0 || asNoun > 1;
  if (isGivenName(word) && inLowerCase === 0 && asNoun > afterThe) return true;
  // A common word is a name where a text keeps to "the Wood", or has a section on it.
  return (
    (afterThe > 1 && asNoun * 2 > midSentence) ||
    (inHeading > 0 && !isEveryday(word) && asNoun > 2 && inLowerCase < midSentence)
  );
}

function isLongerName({
  words,
  midSentence,
  asNoun,
  afterThe,
  asPlace,
  asPerson,
  uses,
  inHeading,
}: NameCandidate): boolean {
  const own = words.filter((word) => !PARTICLES.has(word));
  if (hasTitle(words) || afterThe + asPlace + asPerson > 0 || asNoun > 1) return true;
  const [first = ''] = own;
  if (isInvented(first) || isGivenName(first)) return uses > inHeading;
  return midSentence > 0 && (own.some(isInvented) || !own.some(isCommon));
}

/** Whether a capitalised run is a name, by the word list and by how its own document uses it. */
export function isName(candidate: NameCandidate, usage: WordUsage): boolean {
  return candidate.words.length === 1 ? isOneWordName(candidate, usage) : isLongerName(candidate);
}
