import type { Entry } from './entry';

/**
 * The entry with its `wakes` in a new numbering, for when its book's entries get other uids. An entry for which
 * `newUid` has none is dropped from the list, since its old uid would name another entry.
 */
export function renumberWakes<AnEntry extends Partial<Pick<Entry, 'wakes'>>>(
  entry: AnEntry,
  newUid: ReadonlyMap<number, number>,
): AnEntry {
  return entry.wakes ? { ...entry, wakes: entry.wakes.flatMap((uid) => newUid.get(uid) ?? []) } : entry;
}
