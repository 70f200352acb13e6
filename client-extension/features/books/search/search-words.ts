import { escapeRegExp, uniq } from 'lodash-es';

/** Splits a search query into words. A phrase in double quotes counts as one word. */
export function searchWords(query: string): string[] {
  return [...query.matchAll(/"([^"]+)"?|[^\s"]+/g)].map(([word, phrase]) => phrase ?? word);
}

/** A pattern for any of the words, in any letter case and in NFC or NFD, so that searching needs no index. */
export function anyWordPattern(...words: readonly string[]): RegExp {
  const spellings = uniq(words.flatMap((word) => [word.normalize('NFC'), word.normalize('NFD')]));
  return new RegExp(`(${spellings.map(escapeRegExp).join('|')})`, 'i');
}
