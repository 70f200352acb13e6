import pLimit from 'p-limit';
import { useMemo } from 'preact/hooks';
import type { EntryHit } from '../../../../shared/contract/subjects/entry-routes';
import type { Book, BookSummary } from '../../../../shared/lore/book';
import { entryTitle } from '../../../../shared/lore/entry';
import { foldForSearch, queryWords, searchHit } from '../../../../shared/lore/entry-search';
import type { Library } from '../../../library/library';
import { useLoaded } from '../../../ui/hooks/use-loaded';

const READS_AT_ONCE = 3;

const isRead = (book: BookSummary): book is Book => 'entries' in book;

/** Up to one more hit than `limit`, so that the caller can tell that there are more. Hits by title are never crowded out. */
export function hitsIn(books: readonly Book[], query: string, limit: number): EntryHit[] {
  const words = queryWords(query);
  const byTitle: EntryHit[] = [];
  const others: EntryHit[] = [];
  for (const book of words.length > 0 ? books : []) {
    for (const entry of book.entries) {
      const hits = titleHolds(entryTitle(entry), words) ? byTitle : others;
      const hit = hits.length <= limit && searchHit(entry, words);
      if (hit) hits.push({ ...hit, book: book.uuid, bookName: book.name });
    }
  }
  return [...byTitle, ...others].slice(0, limit + 1);
}

export function titleHolds(title: string, words: readonly string[]): boolean {
  const folded = foldForSearch(title);
  return words.every((word) => folded.includes(word));
}

/** Searches SillyTavern's books in the page. The first search reads their files, and hits appear as those arrive. */
export function useNativeSearch(library: Library, query: string, limit: number) {
  const books = library.nativeBooks.value;
  const ids = books.map(({ uuid }) => uuid);
  const { value: unreadable } = useLoaded(
    async (signal) => {
      const read = ({ uuid, name }: BookSummary) =>
        signal.aborted
          ? []
          : library.open(uuid).then(
              () => [],
              () => [name],
            );
      return (await pLimit(READS_AT_ONCE).map(books, read)).flat();
    },
    [JSON.stringify(ids)],
  );
  const hits = useMemo(() => hitsIn(books.filter(isRead), query, limit), [books, query, limit]);
  return { hits, isReading: unreadable === undefined && !books.every(isRead), unreadable: unreadable ?? [] };
}
