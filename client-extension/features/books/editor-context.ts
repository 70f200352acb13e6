import type { App } from '../../app';
import type { Outbox } from './saving/outbox';

/** What the editors of all books share. It lives on while the main window is closed. */
export interface EditorContext {
  readonly app: App;
  readonly outbox: Outbox;
}

/** Shows the list of books, a book, or one of its entries. */
export function goTo({ windowLocation }: App, book?: string, uid?: number): void {
  windowLocation.value = { tab: 'books', book, uid };
}
