import { isEqual } from 'lodash-es';
import { IndexedBook } from '../../shared/engine/indexed-book';
import type { ActiveBook } from '../../shared/engine/scan-input';
import { DEFAULT_SETTINGS } from '../../shared/lore/book';
import type { Entry } from '../../shared/lore/entry';
import { fromNativeEntry, type NativeEntry } from '../../shared/lore/native-entry';
import type { ActiveNativeBook } from '../host/lore/native-books';
import { uidNumbering } from '../library/linked-book';

/** A group chat moves between its members' books, so some that are not active are worth keeping. */
const BOOKS_KEPT = 40;

const origins = new WeakMap<Entry, NativeEntry>();

/** The entry as SillyTavern holds it, if it is from one of its own books. */
export function nativeOf(entry: Entry): NativeEntry | undefined {
  return origins.get(entry);
}

export function readNative(native: NativeEntry, uid: number): Entry {
  const entry = fromNativeEntry(native, uid);
  origins.set(entry, native);
  return entry;
}

export function emptyNativeBook(name: string): IndexedBook {
  return new IndexedBook({ id: name, name, native: true, settings: DEFAULT_SETTINGS.sillytavern });
}

/** Brings a book up to date. */
function fillNativeBook(
  book: IndexedBook,
  { entries: natives, places }: ActiveNativeBook,
  overrides: readonly Entry[],
): IndexedBook {
  const overridden = new Map(overrides.map((entry) => [entry.uid, entry]));
  const { uidOf, repeats } = uidNumbering();
  const entries = natives.map((native, at) => {
    const uid = uidOf(native, at);
    const override = overridden.get(uid);
    if (override) return override;
    const known = book.get(uid)?.entry;
    return known && unchanged(nativeOf(known), native) ? known : readNative(native, uid);
  });
  book.setEntries(entries, places);
  book.duplicateUids = repeats;
  return book;
}

/** Runs for every entry on every turn, where a general deep comparison would cost more than the scan. */
function unchanged(old: NativeEntry | undefined, next: NativeEntry): boolean {
  if (!old) return false;
  let fields = 0;
  for (const name in next) {
    fields++;
    if (old[name] !== next[name] && !sameParts(old[name], next[name])) return false;
  }
  for (const _ in old) fields--;
  return fields === 0;
}

function sameParts(old: unknown, next: unknown): boolean {
  const sameItems =
    Array.isArray(old) &&
    Array.isArray(next) &&
    old.length === next.length &&
    old.every((item, at) => item === next[at]);
  return sameItems || isEqual(old, next);
}

/** The indexes of SillyTavern's own books. The host hands over fresh copies each turn; only changes are indexed. */
export class NativeBooks {
  readonly #byName = new Map<string, IndexedBook>();

  index(lore: ActiveNativeBook, overrides: readonly Entry[]): ActiveBook {
    const { name, tier, places } = lore;
    const book = this.#byName.get(name) ?? emptyNativeBook(name);
    this.#byName.delete(name);
    this.#byName.set(name, book);
    const [stalest] = this.#byName.keys();
    if (this.#byName.size > BOOKS_KEPT && stalest !== undefined) this.#byName.delete(stalest);
    return { book: fillNativeBook(book, lore, overrides), tier, placedByHost: places !== undefined };
  }
}
