import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { LibraryLists } from '../../shared/contract/routes';
import type { Book } from '../../shared/lore/book';
import { bookQuery } from '../backend/queries/book-query';
import { keys } from '../backend/queries/keys';
import type { WatchedQuery } from '../backend/queries/query';
import type { QueryStore } from '../backend/queries/query-store';

/** Watches each book from the first time that it is opened. Callers keep its signal, so it is never closed. */
export function watchOpenBooks(queries: QueryStore, lists: WatchedQuery<LibraryLists>, lifetime: AbortSignal) {
  const openings = new Map<string, Promise<ReadonlySignal<Book>>>();
  const loaded = signal<readonly WatchedQuery<Book>[]>([]);

  async function load(uuid: string): Promise<ReadonlySignal<Book>> {
    const watching = new AbortController();
    lifetime.addEventListener('abort', () => watching.abort(), { signal: watching.signal });
    const query = queries.watch(bookQuery(uuid, lists), watching.signal);
    await query.settled();
    const first = query.data.peek();
    if (!first) {
      watching.abort();
      openings.delete(uuid);
      throw query.error.peek() ?? watching.signal.reason;
    }
    loaded.value = [...loaded.peek(), query];
    return computed(() => query.data.value ?? first);
  }

  function open(uuid: string): Promise<ReadonlySignal<Book>> {
    const opening = openings.get(uuid) ?? load(uuid);
    openings.set(uuid, opening);
    return opening;
  }

  // A book cannot catch up while the lists fail to load, and their retry is not an invalidation.
  const stop = lists.error.subscribe((error) => void (error || queries.invalidate({ refetch: [keys.books()] })));
  lifetime.addEventListener('abort', stop);

  /** Why an open book could not catch up. One that fails to open is reported by `open` instead. */
  const error = computed(() => loaded.value.find((query) => query.error.value)?.error.value);
  return { open, error };
}
