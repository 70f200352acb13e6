import { expandBook } from '../../../shared/contract/compact-book';
import { type LibraryLists, routes } from '../../../shared/contract/routes';
import type { BookChanges } from '../../../shared/contract/subjects/book-routes';
import type { Book } from '../../../shared/lore/book';
import { keys } from './keys';
import { type FetchContext, type QueryDefinition, REQUEST_TIMEOUT_MS, type WatchedQuery } from './query';
import { reuseUnchanged } from './reuse-unchanged';

const WHOLE_BOOK_TIMEOUT_MS = 300_000;

/** A book with its entries. It is fetched whole once, and then catches up with the lists by its changes only. */
export function bookQuery(uuid: string, lists: WatchedQuery<LibraryLists>): QueryDefinition<Book> {
  /** The `restoreCount` at the last whole fetch, or `undefined` when changes cannot be applied to the cached book. */
  let fetchedWholeAt: number | undefined;
  const listed = () => lists.data.peek()?.books.find((book) => book.uuid === uuid);

  async function fetchWhole({ call, restoreCount }: FetchContext): Promise<Book> {
    const signal = AbortSignal.timeout(WHOLE_BOOK_TIMEOUT_MS);
    const book = expandBook(await call(routes.getCompactBook, { params: { uuid } }, { signal }));
    fetchedWholeAt = restoreCount;
    return book;
  }

  async function fetchChanges({ call }: FetchContext, since: number): Promise<BookChanges> {
    const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
    try {
      return await call(routes.bookChanges, { params: { uuid }, query: { since } }, { signal });
    } catch (error) {
      // The changes may be too many for a slow connection. The retry fetches the whole book, with its longer timeout.
      if (signal.aborted) fetchedWholeAt = undefined;
      throw error;
    }
  }

  async function catchUp(context: FetchContext, cached: Book): Promise<Book> {
    await lists.settled();
    // The book's last fetch may have seen a newer change than the lists have.
    if (cached.revision > (listed()?.revision ?? Infinity)) await lists.refetch();
    // The library refetches its books when the lists recover.
    if (lists.error.peek()) return cached;

    const summary = listed();
    if (!summary) {
      // A deleted book stays cached, so that its signal updates again if it is restored from the trash.
      fetchedWholeAt = undefined;
      return cached;
    }
    if (fetchedWholeAt !== context.restoreCount) return fetchWhole(context);
    if (cached.revision === summary.revision && cached.updatedAt === summary.updatedAt) return cached;
    if (cached.revision < summary.revision) {
      const changed = withChanges(cached, await fetchChanges(context, cached.revision));
      if (changed.entries.length === changed.entryCount || changed.link !== null) return changed;
    }
    return fetchWhole(context);
  }

  return {
    key: [...keys.books(), uuid],
    blocksWrites: true,
    skipsComparison: true,
    async fetch(context, previous) {
      if (!previous) return fetchWhole(context);
      const book = await catchUp(context, previous);
      if (book === previous) return previous;
      return { ...book, entries: reuseUnchanged(previous.entries, book.entries, ({ uid }) => uid) };
    },
  };
}

function withChanges(cached: Book, { book, put, order }: BookChanges): Book {
  // A Map keeps a replaced entry in its place, and puts a new one at the end.
  const byUid = new Map([...cached.entries, ...put].map((entry) => [entry.uid, entry]));
  const entries = order ? order.flatMap((uid) => byUid.get(uid) ?? []) : [...byUid.values()];
  return { ...cached, ...book, entries };
}
