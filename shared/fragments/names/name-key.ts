import { foldWord, spacedWordsOf, wordsOf } from '../search/words';

/** A key that is the same for every spelling of a name, whatever its case and accents. Empty if it has no words. */
export function nameKey(name: string): string {
  const words = spacedWordsOf(name)?.map(foldWord) ?? wordsOf(name).map(({ folded }) => folded);
  return words.filter(Boolean).join(' ').replace(/^the /, '');
}
