import type { BookSummary } from '../../shared/lore/book';
import type { Entry } from '../../shared/lore/entry';
import { fromNativeEntry, type NativeEntry } from '../../shared/lore/native-entry';
import { nativeEntriesOf } from '../host/lore/native-books';
import { worldInfoNames } from '../host/lore/world-info-files';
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

/** The linked books that point at nothing, because their native book was renamed or deleted. */
export async function brokenLinks(books: readonly BookSummary[]): Promise<BookSummary[]> {
  if (books.every(({ link }) => link === null)) return [];
  const names = await worldInfoNames();
  const broken: BookSummary[] = [];
  for (const book of books) {
    if (book.link === null || names.includes(book.link)) continue;
    // The page's list of names lacks a book that was made or renamed in another tab, though it can be loaded.
    if ((await linkedEntries(book.link)).length === 0) broken.push(book);
  }
  return broken;
}
