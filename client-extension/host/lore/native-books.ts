import type { Tier } from '../../../shared/engine/scan-input';
import type { NativeEntry } from '../../../shared/lore/native-entry';
import { onHostEvent } from '../events';
import { type NativeBookFile, worldInfoModules } from './world-info-modules';

/** What `WORLDINFO_ENTRIES_LOADED` carries: the entries of the host's active books, each with its `world`. */
export type LoadedEntries = Readonly<Record<`${Tier}Lore`, NativeEntry[]>>;

/** One of SillyTavern's own books that is active in the open chat. */
export interface ActiveNativeBook {
  readonly name: string;
  readonly tier: Tier;
  readonly entries: readonly NativeEntry[];
  /** Each entry's index in SillyTavern's list for the tier. Absent for a book that SillyTavern did not load. */
  readonly places?: readonly number[];
}

const TIERS: readonly Tier[] = ['chat', 'persona', 'global', 'character'];

/** An entry's key in SillyTavern's maps of activated entries and timed effects. */
export const nativeKey = ({ world, uid }: NativeEntry): string => `${world}.${uid}`;

function booksIn(loaded: LoadedEntries): ActiveNativeBook[] {
  const books = new Map<string, ActiveNativeBook & { entries: NativeEntry[]; places: number[] }>();
  for (const tier of TIERS) {
    for (const [index, entry] of loaded[`${tier}Lore`].entries()) {
      const name = String(entry.world);
      const book = books.get(name) ?? { name, tier, entries: [], places: [] };
      books.set(name, book);
      book.entries.push(entry);
      book.places.push(index);
    }
  }
  return [...books.values()];
}

/** Returns the loaded books and empties SillyTavern's lists, so that it has nothing left to scan. */
export function takeBooks(loaded: LoadedEntries): ActiveNativeBook[] {
  const books = booksIn(loaded);
  for (const tier of TIERS) loaded[`${tier}Lore`].length = 0;
  return books;
}

/** The active books. SillyTavern loads them as for a scan, so that other extensions' changes to them apply. */
export async function loadActiveNativeBooks(): Promise<ActiveNativeBook[]> {
  let books: ActiveNativeBook[] = [];
  const listening = new AbortController();
  const collect = (loaded: LoadedEntries) => {
    books = booksIn(loaded);
  };
  onHostEvent('WORLDINFO_ENTRIES_LOADED', collect, listening.signal);
  try {
    await worldInfoModules().worldInfo.getSortedEntries();
  } finally {
    listening.abort();
  }
  return books;
}

/** Reads SillyTavern's book cache directly, because the cache's own `get` deep-copies the whole book. */
function cachedBook(name: string): NativeBookFile | undefined {
  return Map.prototype.get.call(worldInfoModules().worldInfo.worldInfoCache, name);
}

/** A book's current entries, with edits that are not saved yet, whether or not the book is active. */
export async function nativeEntriesOf(name: string): Promise<NativeEntry[]> {
  const file = cachedBook(name) ?? (await worldInfoModules().worldInfo.loadWorldInfo(name));
  return Object.values(file?.entries ?? {}).map(({ uid, ...rest }) => ({ uid, world: name, ...rest }));
}

/** The content of a scanned entry as its author wrote it. */
export function savedContentOf({ world, uid }: NativeEntry): unknown {
  const saved = cachedBook(String(world))?.entries?.[String(uid)];
  return saved && saved.uid === uid ? saved.content : undefined;
}

export function onNativeBookSaved(listener: (name: string) => void, signal: AbortSignal): void {
  onHostEvent('WORLDINFO_UPDATED', (name: string) => void listener(name), signal);
}

/**
 * Until the signal aborts, SillyTavern scans these books, keyed by name, as global books after its own. A book that is
 * already active is skipped.
 */
export function addBooksToHostScan(books: ReadonlyMap<string, readonly NativeEntry[]>, signal: AbortSignal): void {
  const addBooks = (loaded: LoadedEntries) => {
    const active = new Set(booksIn(loaded).map(({ name }) => name));
    for (const [world, entries] of books) {
      if (!active.has(world)) for (const entry of entries) loaded.globalLore.push({ ...entry, world });
    }
  };
  onHostEvent('WORLDINFO_ENTRIES_LOADED', addBooks, signal);
}
