import type { ReadonlySignal } from '@preact/signals';
import type { Book, BookSummary } from '../../shared/lore/book';
import type { Backend } from '../backend/backend';
import { fetchBook, OpenBook } from './open-book';

/** The books whose entries this page has fetched. */
export class OpenBooks {
  readonly #backend: Backend;
  readonly #books = new Map<string, Promise<OpenBook>>();

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  async open(uuid: string): Promise<ReadonlySignal<Book>> {
    const opening = this.#books.get(uuid) ?? this.#fetch(uuid);
    this.#books.set(uuid, opening);
    return (await opening).book;
  }

  async #fetch(uuid: string): Promise<OpenBook> {
    try {
      return new OpenBook(await fetchBook(this.#backend, uuid), this.#backend);
    } catch (error) {
      this.#books.delete(uuid);
      throw error;
    }
  }

  /** A book that has left the list stays here, so that its signal comes back to life if it leaves the trash. */
  async catchUp(latest: readonly BookSummary[]): Promise<void> {
    await this.#eachBook(async (opened, uuid) => {
      const summary = latest.find((book) => book.uuid === uuid);
      if (summary) await opened.catchUp(summary);
      else opened.markStale();
    });
  }

  markStale(): void {
    void this.#eachBook((opened) => opened.markStale());
  }

  /** A book that fails to open is its opener's to report. A failed visit is told once all are over, so none overlap. */
  async #eachBook(visit: (opened: OpenBook, uuid: string) => unknown): Promise<void> {
    const visits = [...this.#books].map(([uuid, opening]) =>
      opening.then(
        (opened) => visit(opened, uuid),
        () => undefined,
      ),
    );
    await Promise.allSettled(visits);
    await Promise.all(visits);
  }
}
