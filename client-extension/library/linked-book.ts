import type { BookSummary } from '../../shared/lore/book';
import type { Entry } from '../../shared/lore/entry';
import { fromNativeEntry } from '../../shared/lore/native-entry';
import { uidNumbering } from '../../shared/native/native-file';
import { worldInfoNames } from '../host/lore/files/world-info-files';
import { nativeEntriesOf } from '../host/lore/native-books';
import { loadWorldInfoModules } from '../host/lore/world-info-modules';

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
