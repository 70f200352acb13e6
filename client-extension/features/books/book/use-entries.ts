import { signal } from '@preact/signals';
import type { BookSummary, StoredEntry } from '../../../../shared/lore/book';
import type { App } from '../../../app';
import { requireWorldInfo } from '../../../host/lore/world-info-files';
import { linkedEntries } from '../../../library/linked-book';
import { useLoaded } from '../../../ui/hooks/use-loaded';

async function linkedRows(link: string, updatedAt: string): Promise<readonly StoredEntry[]> {
  await requireWorldInfo(link);
  return (await linkedEntries(link)).map((entry) => ({ ...entry, revision: 0, updatedAt }));
}

/** A book's entries, with live updates. A linked book's entries are read once, from SillyTavern's file. */
export function useEntries({ library }: App, { uuid, link, updatedAt }: BookSummary) {
  const { value, error, reload } = useLoaded<{ readonly value: { readonly entries: readonly StoredEntry[] } }>(
    async () => (link === null ? library.open(uuid) : signal({ entries: await linkedRows(link, updatedAt) })),
    [uuid, link],
  );
  return { entries: value?.value.entries, error, reload };
}
