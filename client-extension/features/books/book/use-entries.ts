import { signal } from '@preact/signals';
import type { BookSummary, StoredEntry } from '../../../../shared/lore/book';
import { fromNativeEntry } from '../../../../shared/lore/native-entry';
import type { App } from '../../../app';
import { nativeEntriesOf } from '../../../host/native-lore';
import { t } from '../../../host/translate';
import { worldInfoNames } from '../../../host/world-info-files';
import { loadWorldInfoModules } from '../../../host/world-info-modules';
import { useLoaded } from '../../../ui/use-loaded';

async function linkedEntries(link: string, updatedAt: string): Promise<readonly StoredEntry[]> {
  if (!(await worldInfoNames()).includes(link)) throw new Error(t`SillyTavern has no book named “${link}” any more.`);
  await loadWorldInfoModules();
  // Numbered by position where the file's own uid is no number, so that each row can still be told apart.
  return (await nativeEntriesOf(link)).map((native, index) => ({
    ...fromNativeEntry(native, Number.isInteger(native.uid) ? Number(native.uid) : -1 - index),
    revision: 0,
    updatedAt,
  }));
}

/** A book's entries, kept current. Those of a linked book are read from SillyTavern's own as it opens. */
export function useEntries({ library }: App, { uuid, link, updatedAt }: BookSummary) {
  const { value, error, reload } = useLoaded<{ readonly value: { readonly entries: readonly StoredEntry[] } }>(
    async () => (link === null ? library.open(uuid) : signal({ entries: await linkedEntries(link, updatedAt) })),
    [uuid, link],
  );
  return { entries: value?.value.entries, error, reload };
}
