import type { IndexedBook } from '../indexed-book';
import { anchorsOf } from '../keys/anchors';
import { fold } from '../keys/key-index';
import type { Leniency } from '../verdict';
import { isCommon, isEveryday } from './common-words';
import { isOneSlipFrom } from './misspelling';
import { mayBeMisspelt, type ParsedWord, type Spelling, splitWords } from './parsed-text';
import { isPluralOf, isVerbFormOf } from './word-forms';

/** Latin letters and digits, with the punctuation of names. In `Shield +1` or `!roll`, the sign is part of the key. */
const FORGIVABLE = /^[\p{sc=Latin}\d][\p{sc=Latin}\p{M}\d ,.'’ʼ-]*$/u;

/** A phrase is compared word by word at every place where it may start, so its length bounds the work. */
const MAX_KEY_LENGTH = 100;

/** The words of a key, or none if the key is always matched exactly. */
export const wordsOfKey = (key: string): ParsedWord[] =>
  key.length <= MAX_KEY_LENGTH && FORGIVABLE.test(key) ? splitWords(key) : [];

/**
 * How a word of a text differs from a word of a key, or `undefined` if it is another word. Within a phrase more is
 * allowed, since the other words confirm it. A match shares the key's root or is a slip, which the word index relies on.
 */
export function compareWords(word: Spelling, key: Spelling, inPhrase: boolean): Leniency['kind'] | 'same' | undefined {
  if (word.form === key.form) {
    // `Hunter's Mark` is not in `hunter mark`, nor `King's` in `king`.
    if (key.possessive) return word.possessive ? 'same' : undefined;
    if (word.written.toLowerCase() === key.written.toLowerCase()) return word.possessive ? 'possessive' : 'same';
    // An accent is forgiven on a name, but `rosé` is not `rose`.
    return key.known ? undefined : 'spelling';
  }
  if (word.root === key.root) {
    if (isPluralOf(word.form, key.form)) return key.possessive ? 'possessive' : 'plural';
    // `Friends` and `Goods` mean something that `friend` and `good` do not.
    if (isPluralOf(key.form, word.form) && (inPhrase || !isEveryday(word.form))) return 'singular';
    const takesEndings = !isCommon(key.form) || (inPhrase && key.letterCase === 'lower');
    // `shielded` and `wavering` have drifted from their nouns, so a word of the list needs a lower-case key.
    if (takesEndings && (!word.known || key.letterCase === 'lower') && isVerbFormOf(word.form, key.form))
      return 'ending';
  }
  return mayBeMisspelt(word) && slipForms(word).some((typed) => isOneSlipFrom(typed, key.form))
    ? 'spelling'
    : undefined;
}

/** A word as typed, and without a plural's `s`. */
export const slipForms = ({ form }: Spelling): string[] => (form.endsWith('s') ? [form, form.slice(0, -1)] : [form]);

/**
 * Whether a word, or its singular, is a key of an enabled entry or is spelt out in a pattern key. It is then no
 * misspelling of another key.
 */
export function isKeyOf(book: IndexedBook, { written }: Spelling): boolean {
  const folded = fold(written);
  const forms = [folded, folded.replace(/S$/, '')];
  const isThisWord = (key: string) => anchorsOf(key)?.some((anchor) => forms.includes(anchor));
  return book.mentionedIn(folded).some(({ entry }) => entry.key.some(isThisWord));
}
