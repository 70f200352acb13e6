import type { NativeEntry } from '../../../shared/lore/native-entry';
import { hostModule } from '../context';
import { postToHost } from '../requests';
import { t } from '../translate';
import { missingBookError } from './world-info-files';

interface BookFile {
  readonly entries?: Record<string, Record<string, unknown>>;
}

interface WorldInfoEditingModule {
  loadWorldInfo(name: string): Promise<BookFile | null>;
  saveWorldInfo(name: string, file: BookFile, immediately: boolean): Promise<void>;
  reloadEditor(name: string): void;
  setWIOriginalDataValue(file: BookFile, uid: unknown, path: string, value: unknown): void;
  readonly originalWIDataKeyMap: Readonly<Record<string, string | undefined>>;
}

/**
 * Changes fields of entries in a native book. `edit` gets the entries in the order of `nativeEntriesOf`, and returns
 * the new fields by index. If it throws, nothing is written.
 */
export async function editNativeBook(
  name: string,
  edit: (entries: readonly NativeEntry[]) => ReadonlyMap<number, NativeEntry>,
): Promise<void> {
  const host = await hostModule<WorldInfoEditingModule>('/scripts/world-info.js');
  const before = await host.loadWorldInfo(name);
  if (!before?.entries) throw missingBookError(name);
  const file = structuredClone(before);
  const entries = Object.values(file.entries ?? {});
  for (const [index, fields] of edit(entries)) {
    const { uid } = Object.assign(entries[index] ?? {}, fields);
    // A book imported from a card keeps the card's entries as `originalData` and exports those, so update them too.
    for (const [field, value] of Object.entries(fields)) {
      const path = host.originalWIDataKeyMap[field];
      if (field === 'disable') host.setWIOriginalDataValue(file, uid, 'enabled', !value);
      else if (path) host.setWIOriginalDataValue(file, uid, path, value);
    }
  }
  // Post the file first: `saveWorldInfo` ignores an error status, and updates its cache either way.
  const { ok, status } = await postToHost('/api/worldinfo/edit', { name, data: file });
  if (!ok) throw new Error(t`SillyTavern could not save “${name}” (status ${status}). Nothing was changed.`);
  await host.saveWorldInfo(name, file, true);
  // SillyTavern's open editor has its own copy of the book, and would save that over this change.
  host.reloadEditor(name);
}
