import { cloneDeep } from 'lodash-es';
import type { Pause } from '../../../shared/engine/time-slices';
import type { NativeEntry } from '../../../shared/lore/native-entry';

/** One entry as it was last read. */
interface EntrySnapshot {
  /** The entry in the form that SillyTavern loads for a scan. It shares nothing with the file. */
  readonly loaded: NativeEntry;
  /** Its names and values as a flat list, which is several times quicker to compare with than an object. */
  readonly flat: readonly unknown[];
}

const [ARRAY, OBJECT, END] = [Symbol('array'), Symbol('object'), Symbol('end')];
const DIFFERS = -1;

function flatten(value: unknown, flat: unknown[]): unknown[] {
  if (typeof value !== 'object' || value === null) {
    flat.push(value);
    return flat;
  }
  if (Array.isArray(value)) {
    flat.push(ARRAY);
    for (const item of value) flatten(item, flat);
  } else {
    flat.push(OBJECT);
    for (const name in value) {
      flat.push(name);
      flatten((value as NativeEntry)[name], flat);
    }
  }
  flat.push(END);
  return flat;
}

/** Compares a value with a flattened one from `start` on. Returns the index after it, or `DIFFERS`. */
function compare(value: unknown, flat: readonly unknown[], start: number): number {
  if (typeof value !== 'object' || value === null) return Object.is(flat[start], value) ? start + 1 : DIFFERS;
  if (flat[start] !== (Array.isArray(value) ? ARRAY : OBJECT)) return DIFFERS;
  let at = start + 1;
  if (Array.isArray(value)) {
    for (let item = 0; item < value.length && at !== DIFFERS; item++) at = compare(value[item], flat, at);
  } else {
    for (const name in value) {
      if (at === DIFFERS || flat[at] !== name) return DIFFERS;
      const field = (value as NativeEntry)[name];
      at = flat[at + 1] === field ? at + 2 : compare(field, flat, at + 1);
    }
  }
  return at !== DIFFERS && flat[at] === END ? at + 1 : DIFFERS;
}

function ifCurrent(snapshot: EntrySnapshot | undefined, entry: NativeEntry): EntrySnapshot | undefined {
  return snapshot && compare(entry, snapshot.flat, 0) !== DIFFERS ? snapshot : undefined;
}

function snapshotOf(entry: NativeEntry, world: string): EntrySnapshot {
  const { uid, ...rest } = entry;
  const loaded: NativeEntry = { uid, world, ...rest };
  for (const [name, value] of Object.entries(rest))
    if (typeof value === 'object' && value !== null) Object.assign(loaded, { [name]: cloneDeep(value) });
  return { loaded, flat: flatten(entry, []) };
}

/**
 * Gives the entries of SillyTavern's books, copying only those that changed since the last call. Every field is
 * compared each time, because SillyTavern's editor and other extensions change a cached book in place, with no event.
 */
export class BookSnapshots {
  readonly #byName = new Map<string, readonly EntrySnapshot[]>();

  /** Copies a new book in time slices, which the first `entriesOf` would otherwise do at once. */
  async prepare(name: string, entries: Readonly<Record<string, NativeEntry>>, pause: Pause): Promise<void> {
    if (this.#byName.has(name)) return;
    const snapshots: EntrySnapshot[] = [];
    for (const entry of Object.values(entries)) {
      snapshots.push(snapshotOf(entry, name));
      await pause();
    }
    if (!this.#byName.has(name)) this.#byName.set(name, snapshots);
  }

  /** The result is shared between callers, so none may change an entry. */
  entriesOf(name: string, entries: Readonly<Record<string, NativeEntry>>): NativeEntry[] {
    const known = this.#byName.get(name) ?? [];
    let byUid: ReadonlyMap<unknown, EntrySnapshot> | undefined;
    // Deleting an entry moves all those after it.
    const moved = ({ uid }: NativeEntry) => {
      byUid ??= new Map(known.map((snapshot) => [snapshot.loaded.uid, snapshot]));
      return byUid.get(uid);
    };
    const snapshots = Object.values(entries).map(
      (entry, at) => ifCurrent(known[at], entry) ?? ifCurrent(moved(entry), entry) ?? snapshotOf(entry, name),
    );
    this.#byName.set(name, snapshots);
    return snapshots.map(({ loaded }) => loaded);
  }
}
