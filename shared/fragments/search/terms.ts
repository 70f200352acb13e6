import { stem } from './stem';
import { type Word, wordsOf } from './words';

/** A unit of the search index: a word's stem, or one or two characters of a script without spaces. */
export interface Term {
  readonly term: string;
  readonly word: Word;
  /** Counted in words. */
  readonly position: number;
}

const MAX_CACHED_STEMS = 50_000;
const stems = new Map<string, string>();

function cachedStem(folded: string): string {
  const known = stems.get(folded);
  if (known !== undefined) return known;
  if (stems.size >= MAX_CACHED_STEMS) stems.clear();
  const found = stem(folded);
  stems.set(folded, found);
  return found;
}

export function termsOf(text: string): Term[] {
  const words = wordsOf(text);
  const terms: Term[] = [];
  words.forEach((word, position) => {
    terms.push({ term: word.unspaced ? word.folded : cachedStem(word.folded), word, position });
    const next = words[position + 1];
    if (word.unspaced && next?.unspaced && (next.gap === '' || next.gap === '\n')) {
      terms.push({ term: word.folded + next.folded, word, position });
    }
  });
  return terms;
}
