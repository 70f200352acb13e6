import { excerpt } from '../text/line-excerpt';
import { normalised } from '../text/normalised';
import { type Entry, entryTitle } from './entry';

/** Anything but Latin and Cyrillic letters and common punctuation, which are composed already. */
const MAY_NEED_NORMALISING = /[\u0300-\u03ff\u0483-\u200f\u2028-\uffff]/;

/** Evens out letter case and the two ways to encode an accent. Accents themselves still count. */
export function foldForSearch(text: string): string {
  const lower = text.toLowerCase();
  // Greek sigma alone has a lower case that depends on its position.
  return MAY_NEED_NORMALISING.test(lower) ? normalised(lower.replaceAll('ς', 'σ'), 'NFC') : lower;
}

export const queryWords = (query: string): string[] => [...new Set(foldForSearch(query).match(/\S+/g))];

/** How a search lists the entry, if its title, keys or text hold every one of the `queryWords`. */
export function searchHit(entry: Entry, words: readonly string[]) {
  const content = foldForSearch(entry.content);
  const labels = foldForSearch(
    [entry.title_memo, ...entry.key, ...entry.optional_filter, entry.folder, ...entry.tags].join('\n'),
  );
  if (!words.every((word) => content.includes(word) || labels.includes(word))) return undefined;
  const at = words.map((word) => content.indexOf(word)).find((index) => index >= 0);
  const hit = { uid: entry.uid, title: entryTitle(entry), excerpt: excerpt(entry.content, at) };
  return entry.requiredCertainty === null ? hit : { ...hit, waitsForFragment: true };
}
