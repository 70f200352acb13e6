import type { ActiveBook } from '../../shared/engine/scan-input';
import type { BookSummary } from '../../shared/lore/book';
import type { Entry } from '../../shared/lore/entry';
import { type ActiveNativeBook, nativeEntriesOf } from '../host/lore/native-books';
import type { Library } from '../library/library';
import { LibraryBook } from './library-book';
import type { NativeBooks } from './native-books';

interface Opening {
  readonly controller: AbortController;
  /** Never rejects. */
  readonly settled: Promise<void>;
  book?: LibraryBook;
}

/** The books of the open chat's campaign, indexed as soon as it is known and so ahead of the first message. */
export class CampaignBooks {
  readonly #library: Library;
  readonly #natives: NativeBooks;
  readonly #openings = new Map<string, Opening>();

  constructor(library: Library, natives: NativeBooks, signal: AbortSignal) {
    this.#library = library;
    this.#natives = natives;
    const stop = library.activeBooks.subscribe((active) => this.#follow(active));
    signal.addEventListener('abort', () => {
      stop();
      this.#follow([]);
    });
  }

  /** The active books that cannot be scanned yet. */
  get missing(): BookSummary[] {
    return this.#library.activeBooks
      .peek()
      .filter(({ uuid, link }) => link === null && !this.#openings.get(uuid)?.book);
  }

  /** Resolves when every active book is indexed or has failed to load. One that failed before is tried again. */
  async ready(): Promise<void> {
    this.#follow(this.#library.activeBooks.peek());
    await Promise.all([...this.#openings.values()].map(({ settled }) => settled));
  }

  /** The host's active books and then the campaign's. A linked book that is active anyway is there once. */
  async withNativeBooks(
    native: readonly ActiveNativeBook[],
    overrides: ReadonlyMap<string, readonly Entry[]>,
  ): Promise<ActiveBook[]> {
    const active = this.#library.activeBooks.peek();
    const indexNative = (lore: ActiveNativeBook) =>
      this.#natives.index(
        lore,
        active.flatMap(({ uuid, link }) => (link === lore.name && overrides.get(uuid)) || []),
      );

    const books = native.map(indexNative);
    for (const { uuid, link } of active) {
      const book = this.#openings.get(uuid)?.book;
      book?.override(overrides.get(uuid) ?? []);
      if (book) books.push({ book: book.index, tier: 'global' });
      if (link === null || books.some(({ book: { label } }) => label.native && label.id === link)) continue;
      books.push(indexNative({ name: link, tier: 'global', entries: await nativeEntriesOf(link) }));
    }
    return books;
  }

  #follow(active: readonly BookSummary[]): void {
    const wanted = new Set(active.filter(({ link }) => link === null).map(({ uuid }) => uuid));
    for (const [uuid, { controller }] of this.#openings) {
      if (wanted.has(uuid)) continue;
      controller.abort();
      this.#openings.delete(uuid);
    }
    for (const uuid of wanted) if (!this.#openings.has(uuid)) this.#open(uuid);
  }

  #open(uuid: string): void {
    const controller = new AbortController();
    const settled = this.#library
      .open(uuid)
      .then(async (stored) => {
        opening.book = await LibraryBook.open(stored, controller.signal);
      })
      // The turn that finds it missing tells the user.
      .catch(() => void (controller.signal.aborted || this.#openings.delete(uuid)));
    const opening: Opening = { controller, settled };
    this.#openings.set(uuid, opening);
  }
}
