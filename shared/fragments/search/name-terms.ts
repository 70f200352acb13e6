import { isCommon } from '../../engine/forgiving/common-words';
import type { QueryTerm } from './query';
import { isCapitalised, looksLikeName } from './words';

/** Whether a query writes a word as a name: with a capital inside a sentence, or at its start if the word is rare. */
export function isWrittenAsName({ word, everyday }: QueryTerm): boolean {
  return !everyday && (looksLikeName(word) || (isCapitalised(word) && !isCommon(word.folded)));
}
