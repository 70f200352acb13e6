import { worldInfoNames } from '../host/lore/files/world-info-files';
import { holderOf, nativeBookId } from './book-id';
import { bookNamed, refreshOrThrow, withName } from './find-by-name';
import type { Library } from './library';

/**
 * The id of the book that holds the entries which a command means by `book=`. An exact name wins over one in another
 * letter case, and then a library book over a native one, which `native:<name>` always reaches.
 */
export async function findEditableBook(library: Library, name: string): Promise<string> {
  const inLibrary = () => withName(library.books.peek(), name, (book) => [book.name, book.uuid]);

  async function nativeMatch(): Promise<string | undefined> {
    const rivals = inLibrary();
    if (rivals.some((book) => book.name === name || book.uuid === name)) return undefined;
    const [found] = withName(await worldInfoNames(), name, (each) => [each, nativeBookId(each)]);
    return found === name || rivals.length === 0 ? found : undefined;
  }

  // The lists are not refreshed for a native book, which must be found while the core is unavailable too.
  if (!library.isLoaded.peek()) await library.ready();
  const known = await nativeMatch();
  if (known !== undefined) return nativeBookId(known);

  await refreshOrThrow(library);
  // Another device may have made the book.
  if (inLibrary().length === 0) await (await library.native()).refreshList();
  const native = await nativeMatch();
  return native === undefined ? holderOf(library.books.peek(), bookNamed(library, name).uuid) : nativeBookId(native);
}
