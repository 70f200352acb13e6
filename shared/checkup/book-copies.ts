import { type BookLabel, IndexedBook } from '../engine/indexed-book';
import type { Pause } from '../engine/time-slices';
import type { Entry } from '../lore/entry';

/** Builds a separate index, which generations do not read and edits do not change. It yields while it works. */
export async function indexInSlices(label: BookLabel, entries: readonly Entry[], pause: Pause): Promise<IndexedBook> {
  const book = new IndexedBook(label);
  for (const entry of entries) {
    book.put(entry);
    await pause();
  }
  return book;
}

export async function copyOfBook(book: IndexedBook, pause: Pause): Promise<IndexedBook> {
  const { label, duplicateUids } = book;
  const entries = book.candidates().map(({ entry }) => entry);
  return Object.assign(await indexInSlices(label, entries, pause), { duplicateUids });
}
