import type { Entry } from '../../shared/lore/entry';
import { fromNativeEntry, type NativeEntry } from '../../shared/lore/native-entry';
import { nativeEntriesOf } from '../host/lore/native-books';
import { loadWorldInfoModules } from '../host/lore/world-info-modules';

/** Numbers the entries of one of SillyTavern's books. Give `uidOf` each of them once, in order. */
export function uidNumbering() {
  const firsts = new Map<string, number>();
  /** For each entry whose stated uid an earlier one has, that one's uid. */
  const repeats = new Map<number, number>();
  /** An entry whose uid is not a whole number of its own gets a negative one. */
  const uidOf = (native: NativeEntry, at: number): number => {
    const stated = String(native.uid);
    const first = firsts.get(stated);
    const uid = first === undefined && /^(0|[1-9]\d{0,14})$/.test(stated) ? Number(stated) : -1 - at;
    if (first === undefined) firsts.set(stated, uid);
    else repeats.set(uid, first);
    return uid;
  };
  return { uidOf, repeats };
}

/** The entries of the SillyTavern book that a link names, under the uids that a scan gives them. */
export async function linkedEntries(link: string): Promise<Entry[]> {
  await loadWorldInfoModules();
  const { uidOf } = uidNumbering();
  return (await nativeEntriesOf(link)).map((native, at) => fromNativeEntry(native, uidOf(native, at)));
}
