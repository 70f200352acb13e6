import type { Fragment } from '../../../../shared/fragments/fragment';
import { t } from '../../../host/translate';
import { foldText } from '../fold-text';

const MOST_NAMED = 5;

/** A title as it can stand in a script: without what would start a macro, a named argument or another command. */
export const scriptSafeTitle = (title: string) => title.replace(/[|{}<>="\\\s]+/g, ' ').trim();

const loosely = (title: string) => foldText(scriptSafeTitle(title));

/** Strictest first: an accent may be all that tells two titles apart. */
const SPELLINGS = [(title: string) => title, scriptSafeTitle, loosely];

function namesakes(fragments: readonly Fragment[], given: string): Fragment[] {
  const bySpelling = SPELLINGS.map((spell) => fragments.filter(({ title }) => spell(title) === spell(given)));
  return bySpelling.find((found) => found.length > 0) ?? [];
}

/** The fragment that a user means: by its whole title, or else by a part that no other title has. */
export function fragmentByTitle(fragments: readonly Fragment[], given: string): Fragment {
  const wanted = loosely(given);
  const exact = given.trim() === '' ? [] : namesakes(fragments, given);
  if (wanted === '' && exact.length === 0) throw new Error(t`Name the fragment to decipher.`);
  const matches = exact.length > 0 ? exact : fragments.filter(({ title }) => loosely(title).includes(wanted));
  // Nothing typed could tell namesakes apart, so they open one after another.
  const chosen = matches.find(({ percent }) => percent < 100) ?? matches[0];
  if (!chosen) throw new Error(t`No fragment is called "${given}".`);
  if (exact.length > 0 || matches.length === 1) return chosen;
  const named = matches.slice(0, MOST_NAMED).map(({ title }) => title);
  throw new Error(t`"${given}" fits several fragments: ${named.join(', ')}. Give more of the title.`);
}
