import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { BookSummary } from '../../../shared/lore/book';
import type { Entry } from '../../../shared/lore/entry';
import { onNativeBookSaved } from '../../host/lore/native-books';
import type { Library } from '../../library/library';
import { linkedEntries } from '../../library/linked-book';

/** A book's entries by uid, kept current. */
export type BookEntries = ReadonlySignal<ReadonlyMap<number, Entry>>;

const byUid = (entries: readonly Entry[]) => new Map(entries.map((entry) => [entry.uid, entry]));

/** The entries of the open campaign's books, for library books and linked native books alike. */
export class ActiveEntries {
  readonly #library: Library;
  readonly #lifetime: AbortSignal;
  readonly #opened = new Map<string, BookEntries>();

  constructor(library: Library, lifetime: AbortSignal) {
    this.#library = library;
    this.#lifetime = lifetime;
  }

  /** Loads each active book's entries. The result is keyed by book uuid. */
  async openActive(): Promise<Map<string, BookEntries>> {
    const books = this.#library.activeBooks.peek();
    return new Map(await Promise.all(books.map(async (book) => [book.uuid, await this.#open(book)] as const)));
  }

  async #open({ uuid, link }: BookSummary): Promise<BookEntries> {
    const name = `${uuid} ${link}`;
    const entries = this.#opened.get(name) ?? (await (link === null ? this.#stored(uuid) : this.#linked(link)));
    this.#opened.set(name, entries);
    return entries;
  }

  async #stored(uuid: string): Promise<BookEntries> {
    const book = await this.#library.open(uuid);
    return computed(() => byUid(book.value.entries));
  }

  async #linked(link: string): Promise<BookEntries> {
    const read = async () => byUid(await linkedEntries(link));
    const entries = signal(await read());
    const follow = async (saved: string) => {
      if (saved === link) entries.value = await read();
    };
    onNativeBookSaved(follow, this.#lifetime);
    return entries;
  }
}
