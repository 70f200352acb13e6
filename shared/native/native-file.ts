import { readEntryExtension } from '../lore/entry-extension';
import { isObject, type JsonObject } from '../lore/json-object';
import type { NativeEntry } from '../lore/native-entry';

/** A World Info file as SillyTavern stores it. Nothing validates one, so any field may hold anything. */
export type NativeFile = JsonObject;

/** A file's entries in order, each under its *slot*: its name in the file's `entries`, which is usually its uid. */
export type Slots = ReadonlyMap<string, unknown>;

export interface NativeRow {
  /** Unique within the book. See `uidNumbering`. */
  readonly uid: number;
  readonly slot: string;
  readonly native: NativeEntry;
}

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

/** Some files hold their entries as a list. Its indexes shift, so there the uid is the slot. */
export function slotsOf({ entries }: NativeFile): Slots {
  if (!Array.isArray(entries)) return new Map(isObject(entries) ? Object.entries(entries) : []);
  const { uidOf } = uidNumbering();
  return new Map(entries.map((entry, index) => [String(uidOf(entry ?? {}, index)), entry]));
}

export function withSlots(file: NativeFile, slots: Slots): NativeFile {
  return { ...file, entries: Array.isArray(file.entries) ? [...slots.values()] : Object.fromEntries(slots) };
}

export function rowsOf(slots: Slots): NativeRow[] {
  const { uidOf } = uidNumbering();
  return [...slots].flatMap(([slot, native], index) =>
    isObject(native) ? { uid: uidOf(native, index), slot, native } : [],
  );
}

/** A uid above every uid and every slot in use, and above those of deleted entries that a `wakes` still names. */
export function nextUidOf(slots: Slots): number {
  let next = 0;
  for (const [slot, native] of slots) {
    const { uid, extensions }: JsonObject = isObject(native) ? native : {};
    const { wakes } = readEntryExtension(extensions as JsonObject);
    for (const used of [Number(slot), Number(uid), ...(wakes ?? [])]) {
      if (Number.isInteger(used) && used < 1e14) next = Math.max(next, used + 1);
    }
  }
  return next;
}
