import { stem } from './stem';
import { foldWord, spacedWordsOf, type Word, wordsOf } from './words';

/** A unit of the search index: a word's stem, or one or two characters of a script without spaces. */
export interface Term {
  readonly term: string;
  readonly word: Word;
  /** Counted in words. */
  readonly position: number;
}

const MAX_CACHED_STEMS = 100_000;
const stems = new Map<string, string>();

/** Takes a word as it is written. */
function cachedStem(written: string): string {
  const known = stems.get(written);
  if (known !== undefined) return known;
  if (stems.size >= MAX_CACHED_STEMS) stems.clear();
  const found = stem(foldWord(written));
  stems.set(written, found);
  return found;
}

export function termsOf(text: string): Term[] {
  const words = wordsOf(text);
  const terms: Term[] = [];
  words.forEach((word, position) => {
    terms.push({ term: word.unspaced ? word.folded : cachedStem(word.text), word, position });
    const next = words[position + 1];
    if (word.unspaced && next?.unspaced && (next.gap === '' || next.gap === '\n')) {
      terms.push({ term: word.folded + next.folded, word, position });
    }
  });
  return terms;
}

/** Each `term` of `termsOf`, once. For the index, which needs no positions. */
export function distinctTerms(text: string): string[] {
  const terms = new Set(spacedWordsOf(text)?.map(cachedStem) ?? termsOf(text).map(({ term }) => term));
  terms.delete('');
  return [...terms];
}
