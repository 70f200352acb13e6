import { type IndexedBook, indexInSlices } from '../engine/indexed-book';
import type { Pause } from '../engine/time-slices';

/** Builds a separate index, which generations do not read and edits do not change. */
export async function copyOfBook(book: IndexedBook, pause: Pause): Promise<IndexedBook> {
  const { label, duplicateUids } = book;
  const entries = book.candidates().map(({ entry }) => entry);
  return Object.assign(await indexInSlices(label, entries, pause), { duplicateUids });
}
