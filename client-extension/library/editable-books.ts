import type { BookSummary } from '../../shared/lore/book';
import { nativeNameOf } from './book-id';
import type { Library } from './library';

/** The books that hold entries: the library's own, then SillyTavern's once `library.native()` has loaded them. */
export function editableBooks({ books, nativeBooks }: Library): BookSummary[] {
  return [...books.value.filter(({ link }) => link === null), ...nativeBooks.value];
}

/** The library books through which worlds and campaigns use this one: itself or, for a native book, its links. */
export function assignableAs({ books }: Library, id: string): BookSummary[] {
  const name = nativeNameOf(id);
  return books.value.filter(({ uuid, link }) => (name === undefined ? uuid === id : link === name));
}
