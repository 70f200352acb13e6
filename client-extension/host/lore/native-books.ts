import type { Tier } from '../../../shared/engine/scan-input';
import type { Pause } from '../../../shared/engine/time-slices';
import type { NativeEntry } from '../../../shared/lore/native-entry';
import { onHostEvent } from '../events';
import { BookSnapshots } from './book-snapshots';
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
  /** Set if these are a library book's entries, which were put among SillyTavern's for other extensions: its uuid. */
  readonly libraryBook?: string;
}

/** The books that SillyTavern has loaded, as other extensions have left them. */
export interface LoadedBooks {
  readonly books: readonly ActiveNativeBook[];
  /** True if the campaign's books are among them, with the story's changes applied. */
  readonly withCampaign: boolean;
}

/** The field that gives the book's uuid in a library entry that other extensions see. Names need not be unique. */
export const LIBRARY_BOOK = 'roleforgeBook';

const TIERS: readonly Tier[] = ['chat', 'persona', 'global', 'character'];

/** An entry's key in SillyTavern's maps of activated entries and timed effects. */
export const nativeKey = ({ world, uid }: NativeEntry): string => `${world}.${uid}`;

export const listsOf = (loaded: LoadedEntries): NativeEntry[][] => TIERS.map((tier) => loaded[`${tier}Lore`]);

export function booksIn(loaded: LoadedEntries): ActiveNativeBook[] {
  const books = new Map<string, ActiveNativeBook & { entries: NativeEntry[]; places: number[] }>();
  for (const tier of TIERS) {
    for (const [index, entry] of loaded[`${tier}Lore`].entries()) {
      const name = String(entry.world);
      const libraryBook = entry[LIBRARY_BOOK] as string | undefined;
      const book = books.get(libraryBook ?? name) ?? { name, tier, libraryBook, entries: [], places: [] };
      books.set(libraryBook ?? name, book);
      book.entries.push(entry);
      book.places.push(index);
    }
  }
  return [...books.values()];
}

/** Returns the loaded books and empties SillyTavern's lists, so that it has nothing left to scan. */
export function takeBooks(loaded: LoadedEntries): ActiveNativeBook[] {
  const books = booksIn(loaded);
  for (const list of listsOf(loaded)) list.length = 0;
  return books;
}

/** Reads SillyTavern's book cache directly, because the cache's own `get` deep-copies the whole book. */
export function cachedBook(name: string): NativeBookFile | undefined {
  return Map.prototype.get.call(worldInfoModules().worldInfo.worldInfoCache, name);
}

export const bookSnapshots = new BookSnapshots();

/** A book's current entries, with edits that are not saved yet, whether or not it is active. Do not change them. */
export async function nativeEntriesOf(name: string, pause?: Pause): Promise<NativeEntry[]> {
  const file = cachedBook(name) ?? (await worldInfoModules().worldInfo.loadWorldInfo(name));
  if (pause) await bookSnapshots.prepare(name, file?.entries ?? {}, pause);
  // A save during a pause replaces the cached file.
  return bookSnapshots.entriesOf(name, (cachedBook(name) ?? file)?.entries ?? {});
}

/** The content of a scanned entry as its author wrote it. */
export function savedContentOf({ world, uid }: NativeEntry): unknown {
  const saved = cachedBook(String(world))?.entries?.[String(uid)];
  return saved && saved.uid === uid ? saved.content : undefined;
}

export function onNativeBookSaved(listener: (name: string, file: NativeBookFile) => void, signal: AbortSignal): void {
  onHostEvent('WORLDINFO_UPDATED', (name: string, file: NativeBookFile) => void listener(name, file), signal);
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
