import type { Book, StoredEntry } from '../lore/book';
import { newEntry } from '../lore/entry';

/** An entry without the fields that are as `newEntry` makes them by default. */
type CompactEntry = Partial<StoredEntry> & Pick<StoredEntry, 'uid' | 'revision' | 'updatedAt'>;

/** A book as it is stored, which is about half the size and costs the core almost nothing to send. */
export interface CompactBook extends Omit<Book, 'entries'> {
  readonly entries: readonly CompactEntry[];
}

export function expandBook(book: CompactBook): Book {
  const entries = book.entries.map((entry) =>
    Object.assign(newEntry(entry.uid, entry), { revision: entry.revision, updatedAt: entry.updatedAt }),
  );
  return { ...book, entries };
}
