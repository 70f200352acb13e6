import { escapeRegExp, uniq } from 'lodash-es';

/** The words of a query. What stands in double quotes is one word. */
export function searchWords(query: string): string[] {
  return [...query.matchAll(/"([^"]+)"?|[^\s"]+/g)].map(([word, phrase]) => phrase ?? word);
}

/** Finds any of the words, in any letter case and however their accents are encoded. No index has to be built first. */
export function anyOf(...words: readonly string[]): RegExp {
  const spellings = uniq(words.flatMap((word) => [word.normalize('NFC'), word.normalize('NFD')]));
  return new RegExp(`(${spellings.map(escapeRegExp).join('|')})`, 'i');
}
