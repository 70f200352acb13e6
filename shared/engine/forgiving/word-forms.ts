import pluralize from 'pluralize';
import { stem } from 'porter2';
import { isCommon, isEveryday } from './common-words';
import { ingForms } from './word-classes';
import { isWord } from './word-list';

const MIN_INFLECTED_LENGTH = 3;

/** What all inflections of a lower-case word share. The stemmer alone would miss `wolves` and `children`. */
export function rootOf(word: string): string {
  return stem(word.endsWith('s') || isWord(word) ? pluralize.singular(word) : word);
}

/** Whether `word` is the plural of `base`. Both are in lower case. */
export function isPluralOf(word: string, base: string): boolean {
  if (!isWord(word)) return pluralize.singular(word) === base || word === `${base}s` || word === `${base}es`;
  return mayInflect(word, base) && (pluralize.singular(word) === base || pluralize.plural(base) === word);
}

/** Whether `word` is `base` with -ed or -ing, given that they share a root. */
export function isVerbFormOf(word: string, base: string): boolean {
  const ending = /(?:ed|ing)$/;
  return ending.test(word) && !ending.test(base) && word.length - base.length <= 4 && mayInflect(word, base);
}

/** A real word is no form of a made-up or much rarer one: `herring` of `Herr`, or `does` of `doe`. */
function mayInflect(word: string, base: string): boolean {
  if (base.length < MIN_INFLECTED_LENGTH) return false;
  return isEveryday(word) ? isCommon(base) : !isWord(word) || isWord(base);
}

/** The plain forms that a word ending in -s, -ed or -ing may have, and the word itself. */
export function plainForms(word: string): string[] {
  const cut = word.replace(/(?:ing|ed|es|s)$/, '');
  return [word, cut, `${cut}e`, cut.replace(/(.)\1$/, '$1'), cut.replace(/i$/, 'y')];
}

export const canBeVerb = (word: string): boolean => ingForms(word).some(isWord);
