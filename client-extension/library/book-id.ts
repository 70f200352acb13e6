// A book's id is a library book's uuid, or the name of a native book behind a prefix that no uuid has.
import type { BookLabel } from '../../shared/engine/indexed-book';
import type { BookSummary } from '../../shared/lore/book';

const NATIVE = 'native:';

export const nativeBookId = (name: string): string => NATIVE + name;

/** `undefined` for a library book. */
export const nativeNameOf = (id: string): string | undefined =>
  id.startsWith(NATIVE) ? id.slice(NATIVE.length) : undefined;

export const isNativeId = (id: string): boolean => id.startsWith(NATIVE);

/** The id of a book that the engine scanned. */
export const bookIdOf = ({ id, native }: Pick<BookLabel, 'id' | 'native'>): string => (native ? nativeBookId(id) : id);

/** The id of the book that holds this one's entries. For a linked book that is the native book. */
export function holderOf(books: readonly BookSummary[], id: string): string {
  const link = books.find(({ uuid }) => uuid === id)?.link;
  return link ? nativeBookId(link) : id;
}
