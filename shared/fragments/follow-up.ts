import type { Exchange } from './lorekeeper';
import { refersBack } from './search/back-reference';
import { isWrittenAsName } from './search/name-terms';
import { type QueryTerm, weighQuery } from './search/query';

const MAX_NAMES = 5;

/** What a follow-up may refer to: the questions since the last standalone one, and the names in the last answer. */
export function contextOf(earlier: readonly Exchange[]): QueryTerm[] {
  const start = earlier.findLastIndex(({ question }) => !refersBack(question));
  const questions = earlier.slice(Math.max(0, start)).map(({ question }) => question);
  const names = weighQuery(earlier.at(-1)?.answer ?? '').filter(isWrittenAsName);
  return weighQuery([...questions, ...names.slice(0, MAX_NAMES).map(({ word }) => word.text)].join('\n'));
}
