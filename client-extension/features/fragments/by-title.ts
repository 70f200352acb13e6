import type { Fragment } from '../../../shared/fragments/fragment';
import { t } from '../../host/translate';

const MOST_NAMED = 5;

/** Text as it is compared: without case, accents or runs of space. */
export const folded = (text: string) =>
  text.normalize('NFKD').replace(/\p{M}/gu, '').replace(/\s+/g, ' ').trim().toLowerCase();

/** The fragment that a user means: by its whole title, or else by a part that no other title has. */
export function fragmentByTitle(fragments: readonly Fragment[], given: string): Fragment {
  const wanted = folded(given);
  if (wanted === '') throw new Error(t`Name the fragment to decipher.`);
  const unquoted = wanted.replace(/^"(.+)"$/, '$1');
  const exact = fragments.filter(({ title }) => [wanted, unquoted].includes(folded(title)));
  const matches = exact.length > 0 ? exact : fragments.filter(({ title }) => folded(title).includes(unquoted));
  // Nothing typed could tell namesakes apart, so they open one after another.
  const chosen = matches.find(({ percent }) => percent < 100) ?? matches[0];
  if (!chosen) throw new Error(t`No fragment is called "${given}".`);
  if (exact.length > 0 || matches.length === 1) return chosen;
  const named = matches.slice(0, MOST_NAMED).map(({ title }) => title);
  throw new Error(t`"${given}" fits several fragments: ${named.join(', ')}. Give more of the title.`);
}
