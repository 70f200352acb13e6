import { isEqual } from 'lodash-es';
import { IndexedBook, indexInSlices } from '../../../shared/engine/indexed-book';
import type { ActiveBook } from '../../../shared/engine/scan-input';
import type { Pause } from '../../../shared/engine/time-slices';
import { DEFAULT_SETTINGS } from '../../../shared/lore/book';
import type { Entry } from '../../../shared/lore/entry';
import { fromNativeEntry, type NativeEntry } from '../../../shared/lore/native-entry';
import { uidNumbering } from '../../../shared/native/native-file';
import type { ActiveNativeBook } from '../../host/lore/native-books';
import { nativeBookSettings } from './native-extensions';

/** A group chat alternates between its members' books, so some inactive books are kept indexed. */
const MAX_CACHED_BOOKS = 40;

const origins = new WeakMap<Entry, NativeEntry>();

/** Each library entry that another extension changed as it loaded, as it was left, with any fields that were added. */
export const editedForms = new WeakMap<Entry, NativeEntry>();

/** The raw SillyTavern entry that an entry was read from, if it belongs to a native book. */
export function nativeOf(entry: Entry): NativeEntry | undefined {
  return origins.get(entry);
}

export function readNative(native: NativeEntry, uid: number): Entry {
  const entry = fromNativeEntry(native, uid);
  origins.set(entry, native);
  return entry;
}

/** Reads each entry only when it is asked for, so that the reading falls into the caller's time slices. */
function* readLazily(natives: readonly NativeEntry[]): Iterable<Entry> {
  const { uidOf } = uidNumbering();
  for (const [at, native] of natives.entries()) yield readNative(native, uidOf(native, at));
}

export function emptyNativeBook(name: string): IndexedBook {
  return new IndexedBook({ id: name, name, native: true, settings: DEFAULT_SETTINGS.sillytavern });
}

/**
 * Updates a book's index from SillyTavern's entries. Unchanged entries keep their identity and are not indexed again.
 */
function fillNativeBook(
  book: IndexedBook,
  { entries: natives, places }: ActiveNativeBook,
  overrides: readonly Entry[],
): void {
  const overridden = new Map(overrides.map((entry) => [entry.uid, entry]));
  const { uidOf, repeats } = uidNumbering();
  const entries = natives.map((native, at) => {
    const uid = uidOf(native, at);
    const override = overridden.get(uid);
    if (override) return override;
    const known = book.get(uid)?.entry;
    return known && hasSameFields(nativeOf(known), native) ? known : readNative(native, uid);
  });
  book.setEntries(entries, places);
  book.duplicateUids = repeats;
}

/** Compares by hand: this runs for every entry in every generation, where `isEqual` would cost more than the scan. */
export function hasSameFields(old: NativeEntry | undefined, next: NativeEntry): boolean {
  if (!old || old === next) return old === next;
  let fields = 0;
  for (const name in next) {
    fields++;
    if (old[name] !== next[name] && !sameParts(old[name], next[name])) return false;
  }
  for (const _ in old) fields--;
  return fields === 0;
}

function sameParts(old: unknown, next: unknown): boolean {
  return (Array.isArray(old) && Array.isArray(next) && sameItems(old, next)) || isEqual(old, next);
}

const sameItems = (old: readonly unknown[] = [], next: readonly unknown[] = []): boolean =>
  old.length === next.length && old.every((item, at) => item === next[at]);

/** Caches the indexes of native books. Only the entries that have changed since the last generation are indexed. */
export class NativeBooks {
  readonly #byName = new Map<string, IndexedBook>();
  readonly #filledFrom = new WeakMap<IndexedBook, ActiveNativeBook & { overrides: readonly Entry[] }>();

  /** Indexes a new book in time slices, which the first `index` would otherwise do at once. */
  async prepare({ name, entries }: ActiveNativeBook, pause: Pause): Promise<void> {
    if (this.#byName.has(name)) return;
    const book = await indexInSlices(emptyNativeBook(name).label, readLazily(entries), pause);
    if (!this.#byName.has(name)) this.#byName.set(name, book);
  }

  index(lore: ActiveNativeBook, overrides: readonly Entry[]): ActiveBook {
    const { name, tier, places } = lore;
    const book = this.#byName.get(name) ?? emptyNativeBook(name);
    book.label = { ...book.label, settings: nativeBookSettings(name) };
    this.#byName.delete(name);
    this.#byName.set(name, book);
    const [leastRecent] = this.#byName.keys();
    if (this.#byName.size > MAX_CACHED_BOOKS && leastRecent !== undefined) this.#byName.delete(leastRecent);
    const last = this.#filledFrom.get(book);
    const next = { ...lore, overrides };
    const isCurrent =
      last && (['entries', 'places', 'overrides'] as const).every((of) => sameItems(last[of], next[of]));
    if (!isCurrent) fillNativeBook(book, lore, overrides);
    this.#filledFrom.set(book, next);
    return { book, tier, placedByHost: places !== undefined };
  }
}
