import { type Signal, signal } from '@preact/signals';
import { isEqual } from 'lodash-es';
import type { BookChanges } from '../../shared/contract/book-routes';
import { expandBook } from '../../shared/contract/compact-book';
import { routes } from '../../shared/contract/routes';
import type { Book, BookSummary } from '../../shared/lore/book';
import type { Backend } from '../backend/backend';

/** Loads take turns, and every write waits for one, so a request that hangs on a dead connection must not hang for ever. */
export const ANSWER_WITHIN_MS = 30_000;
const WHOLE_BOOK_WITHIN_MS = 300_000;

export async function fetchBook(backend: Backend, uuid: string): Promise<Book> {
  const signal = AbortSignal.timeout(WHOLE_BOOK_WITHIN_MS);
  return expandBook(await backend.call(routes.getCompactBook, { params: { uuid } }, { signal }));
}

/** A book with its entries, which catches up with the plugin's by fetching only what changed. */
export class OpenBook {
  readonly book: Signal<Book>;
  readonly #backend: Backend;
  /** How often it has been distrusted, and how many of those times its last whole fetch came after. */
  #doubts = 0;
  #settledDoubts = 0;

  constructor(book: Book, backend: Backend) {
    this.book = signal(book);
    this.#backend = backend;
  }

  /** After a restore, or a spell in the trash, its revision says nothing of what it holds. */
  markStale(): void {
    this.#doubts += 1;
  }

  async catchUp(latest: BookSummary): Promise<void> {
    const held = this.book.peek();
    const doubts = this.#doubts;
    const trusted = doubts === this.#settledDoubts;
    if (trusted && held.revision === latest.revision && held.updatedAt === latest.updatedAt) return;
    if (trusted && held.revision < latest.revision) {
      const changed = withChanges(held, await this.#fetchChanges(held));
      if (changed.entries.length === changed.entryCount || changed.link !== null) return this.#become(changed);
    }
    this.#become(await fetchBook(this.#backend, held.uuid));
    this.#settledDoubts = doubts;
  }

  async #fetchChanges({ uuid, revision }: Book): Promise<BookChanges> {
    const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
    try {
      return await this.#backend.call(routes.bookChanges, { params: { uuid }, query: { since: revision } }, { signal });
    } catch (error) {
      // They may be too many for a slow line, and the whole book is given longer.
      if (signal.aborted) this.markStale();
      throw error;
    }
  }

  /** What is unchanged keeps its identity, so that it is neither indexed nor drawn again. */
  #become(next: Book): void {
    const held = this.book.peek().entries;
    const byUid = new Map(held.map((entry) => [entry.uid, entry]));
    const entries = next.entries.map((entry) => {
      const known = byUid.get(entry.uid);
      return known && isEqual(known, entry) ? known : entry;
    });
    const same = entries.length === held.length && entries.every((entry, index) => entry === held[index]);
    this.book.value = { ...next, entries: same ? held : entries };
  }
}

function withChanges(held: Book, { book, put, order }: BookChanges): Book {
  // A map keeps a replaced entry in its place, and puts a new one at the end.
  const byUid = new Map([...held.entries, ...put].map((entry) => [entry.uid, entry]));
  const entries = order ? order.flatMap((uid) => byUid.get(uid) ?? []) : [...byUid.values()];
  return { ...held, ...book, entries };
}
