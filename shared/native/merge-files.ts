import { isEqual } from 'lodash-es';
import { isObject, type JsonObject } from '../lore/json-object';
import { withChanges } from './json-changes';
import { type NativeFile, nextUidOf, slotsOf, withSlots } from './native-file';

const headerOf = (file: NativeFile) => ({ ...file, entries: null });

/** One side may have loaded the other's new entry, and filled in its missing fields. */
const isSameEntry = (one: JsonObject, other: unknown) =>
  isObject(other) && ['content', 'comment'].every((name) => (one[name] ?? '') === (other[name] ?? ''));

/**
 * Merges two versions of a file that both began as `base`, entry by entry and field by field. Where both changed one
 * field, `local` wins. An edit wins over a deletion, and two new entries that were given one uid are both kept.
 */
export function mergeFiles(base: NativeFile, local: NativeFile, remote: NativeFile): NativeFile {
  if (local === base) return remote;
  if (isEqual(remote, base)) return local;
  const [old, mine, theirs] = [slotsOf(base), slotsOf(local), slotsOf(remote)];
  const merged = new Map(theirs);
  let nextUid = Math.max(nextUidOf(mine), nextUidOf(theirs));
  for (const slot of new Set([...old.keys(), ...mine.keys()])) {
    const [before, own, other] = [old.get(slot), mine.get(slot), theirs.get(slot)];
    if (isEqual(before, own) || isEqual(own, other)) continue;
    if (own === undefined) {
      if (isEqual(before, other)) merged.delete(slot);
    } else if (before === undefined && other !== undefined && isObject(own) && !isSameEntry(own, other)) {
      merged.set(String(nextUid), { ...own, uid: nextUid++ });
    } else merged.set(slot, withChanges(other, before, own));
  }
  const header = withChanges(headerOf(remote), headerOf(base), headerOf(local));
  return withSlots({ ...header, entries: remote.entries }, merged);
}
