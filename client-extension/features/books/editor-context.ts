import type { BookSummary } from '../../../shared/lore/book';
import type { App } from '../../app';
import { assignableAs } from '../../library/editable-books';
import type { Outbox } from './saving/outbox';

/** What the editors of all books share. It lives on while the main window is closed. */
export interface EditorContext {
  readonly app: App;
  readonly outbox: Outbox;
}

/** The book that other features are told an entry is in. Stories and fragments know a native book by its link. */
export function slotBook({ library }: App, book: BookSummary): BookSummary {
  const links = assignableAs(library, book.uuid);
  return links.find((link) => library.activeBooks.value.includes(link)) ?? links[0] ?? book;
}

/** Shows the list of books, a book, or one of its entries. */
export function goTo({ windowLocation }: App, book?: string, uid?: number): void {
  windowLocation.value = { tab: 'books', book, uid };
}
