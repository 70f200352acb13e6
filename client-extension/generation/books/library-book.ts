import type { ReadonlySignal } from '@preact/signals';
import { type IndexedBook, indexInSlices } from '../../../shared/engine/indexed-book';
import { timeSlices } from '../../../shared/engine/time-slices';
import type { Book, BookSummary } from '../../../shared/lore/book';
import type { Entry } from '../../../shared/lore/entry';
import { isNativeId } from '../../library/book-id';

/** The engine's label for a book of the editor's. */
export function labelOf({ uuid, name, settings }: BookSummary) {
  const native = isNativeId(uuid);
  return { id: native ? name : uuid, name, native, settings };
}

/** The index of a library book, kept in step with its edits and with a campaign's overrides. */
export class LibraryBook {
  readonly index: IndexedBook;
  readonly #stored: ReadonlySignal<Book>;
  #overrides: readonly Entry[] = [];

  private constructor(stored: ReadonlySignal<Book>, index: IndexedBook) {
    this.#stored = stored;
    this.index = index;
  }

  /** Indexes a book in time slices, then follows its edits until the signal aborts. */
  static async open(stored: ReadonlySignal<Book>, signal: AbortSignal): Promise<LibraryBook> {
    const index = await indexInSlices(labelOf(stored.peek()), stored.peek().entries, timeSlices(signal));
    signal.throwIfAborted();
    const book = new LibraryBook(stored, index);
    signal.addEventListener(
      'abort',
      stored.subscribe(() => book.#update()),
    );
    return book;
  }

  override(overrides: readonly Entry[]): void {
    const old = this.#overrides;
    if (overrides.length === old.length && overrides.every((entry, at) => entry === old[at])) return;
    this.#overrides = overrides;
    this.#update();
  }

  #update(): void {
    const stored = this.#stored.peek();
    const overrides = new Map(this.#overrides.map((entry) => [entry.uid, entry]));
    const entries = stored.entries.map((entry): Entry => {
      const override = overrides.get(entry.uid);
      overrides.delete(entry.uid);
      return override ?? entry;
    });
    this.index.label = labelOf(stored);
    this.index.setEntries([...entries, ...overrides.values()]);
  }
}
