import { nativeBookId } from '../../library/book-id';
import type { EditorContext } from './editor-context';

/** Moves what is kept under a native book's name: its history, unsaved edits, undo steps and the open window. */
export async function followRenamedBook({ app, outbox }: EditorContext, oldName: string, newName: string) {
  const { library, windowLocation } = app;
  const [from, to] = [nativeBookId(oldName), nativeBookId(newName)];
  (await library.native()).renamed(oldName, newName);
  outbox.moveDrafts(from, to);
  library.undoHistory(to).takeOver(library.undoHistory(from));
  const location = windowLocation.peek();
  if (location?.book === from) windowLocation.value = { ...location, book: to };
}
