import { uniq } from 'lodash-es';
import { patternOf } from '../../../../shared/engine/keys/pattern';
import type { Entry } from '../../../../shared/lore/entry';
import type { Changes } from '../saving/draft';
import { anyOf } from '../search/search-words';

export type Haystack = 'text' | 'title' | 'keys';

export interface Replacement {
  readonly find: string;
  readonly replaceWith: string;
  readonly within: readonly Haystack[];
  readonly matchCase: boolean;
  readonly wholeWords: boolean;
}

const LETTER = String.raw`[\p{L}\p{N}\p{M}_]`;

type Replace = (text: string) => string;

function inPlainText({ find, replaceWith, matchCase, wholeWords }: Replacement): Replace {
  const literal = anyOf(find).source;
  const pattern = new RegExp(wholeWords ? `(?<!${LETTER})${literal}(?!${LETTER})` : literal, matchCase ? 'gu' : 'giu');
  return (text) => text.replace(pattern, () => replaceWith);
}

/** A key that is replaced by nothing is dropped, and a pattern that would be broken stays as it is. */
function inKeys(keys: readonly string[], inText: Replace): readonly string[] {
  const replaced = keys.map((key) => {
    const next = inText(key);
    const breaks = next.trim() !== '' && patternOf(key.trim()) && !patternOf(next.trim());
    return breaks ? key : next;
  });
  if (replaced.every((key, index) => key === keys[index])) return keys;
  return uniq(replaced.flatMap((key, index) => (key === keys[index] ? key : key.trim() || [])));
}

/** Both texts are taken literally. */
export function replacing(replacement: Replacement): (entry: Entry) => Changes {
  const { find, within } = replacement;
  if (find === '') return () => ({});
  const inText = inPlainText(replacement);
  return ({ content, title_memo, key, optional_filter }) => ({
    ...(within.includes('text') && { content: inText(content) }),
    ...(within.includes('title') && { title_memo: inText(title_memo) }),
    ...(within.includes('keys') && { key: inKeys(key, inText), optional_filter: inKeys(optional_filter, inText) }),
  });
}
