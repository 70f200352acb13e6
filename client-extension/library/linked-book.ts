import type { Entry } from '../../shared/lore/entry';
import { fromNativeEntry, type NativeEntry } from '../../shared/lore/native-entry';
import { nativeEntriesOf } from '../host/lore/native-books';
import { loadWorldInfoModules } from '../host/lore/world-info-modules';

/** Gives a native book's entries unique uids, which its file may lack. Call `uidOf` once for each entry, in order. */
export function uidNumbering() {
  const firstUidByStated = new Map<string, number>();
  /** Maps the uid given to an entry that repeats a stated uid to the uid of the first entry that stated it. */
  const repeats = new Map<number, number>();
  /** An entry whose stated uid is a repeat, or not a whole number, gets a negative one. */
  const uidOf = (native: NativeEntry, index: number): number => {
    const stated = String(native.uid);
    const first = firstUidByStated.get(stated);
    const uid = first === undefined && /^(0|[1-9]\d{0,14})$/.test(stated) ? Number(stated) : -1 - index;
    if (first === undefined) firstUidByStated.set(stated, uid);
    else repeats.set(uid, first);
    return uid;
  };
  return { uidOf, repeats };
}

/** The entries of the native book that a linked book points to, with the uids that a scan gives them. */
export async function linkedEntries(link: string): Promise<Entry[]> {
  await loadWorldInfoModules();
  const { uidOf } = uidNumbering();
  return (await nativeEntriesOf(link)).map((native, index) => fromNativeEntry(native, uidOf(native, index)));
}
