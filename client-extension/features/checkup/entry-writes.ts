import { type Patch, stillApplies } from '../../../shared/checkup/finding';
import { routes } from '../../../shared/contract/routes';
import type { EntryFields } from '../../../shared/lore/entry';
import type { App } from '../../app';
import { t } from '../../host/translate';

export const editedSince = (): Error => new Error(t`The entry has been edited since, so it was left as it is.`);

/** Applies all of the changes to a library book, or none. Each entry's history keeps the replaced values. */
export async function changeEntries(
  { backend, library }: Pick<App, 'backend' | 'library'>,
  book: string,
  changes: readonly Patch<Partial<EntryFields>>[],
): Promise<void> {
  const stored = new Map((await library.open(book)).peek().entries.map((entry) => [entry.uid, entry]));
  const operations = changes.map((change) => {
    const { uid, to: fields } = change;
    if (!stillApplies(change, stored.get(uid))) throw editedSince();
    return { op: 'update', book, uid, fields, baseRevision: stored.get(uid)?.revision } as const;
  });
  await backend.call(routes.batch, { body: { operations } });
}
