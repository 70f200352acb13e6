import { deburr } from 'lodash-es';
import { append } from '../collections/append';
import { boundedCache } from '../collections/bounded-cache';
import { isEveryday } from './common-words';
import { rootOf } from './word-forms';
import { isWord } from './word-list';

/** What is known of a word wherever it stands. */
export interface Spelling {
  /** As written, without `'s`. */
  readonly written: string;
  /** In lower case and without accents. */
  readonly form: string;
  readonly root: string;
  readonly letterCase: 'lower' | 'capital' | 'upper';
  /** Whether it ends in `'s`, or in `'d` or `'ll`, which also attach to a name. */
  readonly possessive: boolean;
  /** Whether it is English, or a number. */
  readonly known: boolean;
}

/** What separates a word from the one before it. After a `stop`, a capital letter says nothing. */
export type Gap = 'space' | 'hyphen' | 'comma' | 'stop';

export interface ParsedWord {
  readonly spelling: Spelling;
  readonly gap: Gap;
  readonly at: number;
  readonly end: number;
  /** The character that follows, or `''` at the end of the text. */
  readonly closer: string;
}

export interface ParsedText {
  readonly words: readonly ParsedWord[];
  /** The indexes in `words` of each root. */
  readonly byRoot: ReadonlyMap<string, readonly number[]>;
  /** The indexes of the words that may be misspelt. */
  readonly unknown: readonly number[];
  /** False only where the text shows that it is in another language. A lone name counts as English. */
  readonly isEnglish: boolean;
  /** Whether some word inside a sentence has a capital, so that the writer would have given a name one too. */
  readonly capitalizesNames: boolean;
}

const WORD = /[\p{sc=Latin}\d][\p{sc=Latin}\p{M}\d]*(?:['’ʼ]\p{sc=Latin}+)?|\p{L}[\p{L}\p{M}]*/gu;
const CLITIC = /['’ʼ](?:s|d|ll)$/i;
/** No English word is longer, and the inflection rules take more than linear time. */
const MAX_WORD_LENGTH = 40;
/** The word list has many short oddities that are everyday words of other languages, such as `la` and `mi`. */
const SHORT_WORD_LENGTH = 2;

const spellingOf = boundedCache(200_000, (token): Spelling => {
  const written = token.replace(CLITIC, '');
  const lower = written.toLowerCase();
  const form = deburr(lower).replace(/[’ʼ]/, "'");
  const hasCapital = written[0] !== lower[0];
  const listed = form.length <= SHORT_WORD_LENGTH ? isEveryday(lower) || form === 'i' : isWord(lower);
  return {
    written,
    form,
    root: form.length > MAX_WORD_LENGTH ? form : rootOf(form),
    letterCase: !hasCapital ? 'lower' : written.length > 1 && written === written.toUpperCase() ? 'upper' : 'capital',
    possessive: written !== token,
    known: listed || /\d|n't$|'(?:m|re|ve)$/.test(form),
  };
});

/** Whether a word could be a slip of the keyboard: it is no word, no number and no abbreviation. */
export const mayBeMisspelt = ({ known, letterCase }: Spelling): boolean => !known && letterCase !== 'upper';

function gapOf(between: string, next: Spelling): Gap {
  if (between === ' ') return 'space';
  if (between === '-') return 'hyphen';
  // Asterisks mark emphasis inside a sentence, and also where an action ends and a sentence begins.
  if (/^[ \u00a0*_'’]*$/.test(between)) return next.letterCase !== 'lower' && /[*_]/.test(between) ? 'stop' : 'space';
  return /^[ ,;*_]*$/.test(between) ? 'comma' : 'stop';
}

export function splitWords(text: string): ParsedWord[] {
  const words: ParsedWord[] = [];
  let end = 0;
  for (const { 0: token, index: at } of text.matchAll(WORD)) {
    const spelling = spellingOf(token);
    const gap = words.length === 0 ? 'stop' : gapOf(text.slice(end, at), spelling);
    end = at + token.length;
    words.push({ spelling, gap, at, end, closer: text.charAt(end) });
  }
  return words;
}

/** Capitalized words are left out of the count, since names are in no language. */
function readsAsEnglish(words: readonly ParsedWord[]): boolean {
  const counted = words.filter(({ spelling }) => spelling.letterCase === 'lower');
  const unknown = counted.filter(({ spelling }) => !spelling.known).length;
  return unknown < 2 || (unknown === 2 ? counted.length > 2 : unknown * 2 <= counted.length);
}

/** Splits a message or an entry's text into words. The same texts are scanned for reply after reply. */
export const parseText = boundedCache(300_000, (text): ParsedText => {
  const words = splitWords(text);
  const isName = ({ gap, spelling: { letterCase, form } }: ParsedWord) =>
    gap !== 'stop' && letterCase === 'capital' && !/^i(?:'|$)/.test(form);
  const byRoot = new Map<string, number[]>();
  const unknown: number[] = [];
  for (const [at, { spelling }] of words.entries()) {
    append(byRoot, spelling.root, at);
    if (mayBeMisspelt(spelling)) unknown.push(at);
  }
  return { words, byRoot, unknown, isEnglish: readsAsEnglish(words), capitalizesNames: words.some(isName) };
});
