import { isObject, type JsonObject } from '../lore/json-object';
import { type NativeFile, rowsOf, slotsOf } from '../native/native-file';

/** A card's book as a file that `FileEdit` can change. Its entries stay in the card's form, and gain their `id` as a `uid`. */
export function cardBookAsFile(book: unknown): NativeFile {
  const entries: unknown[] = isObject(book) ? Object.values(book.entries ?? []) : [];
  return { entries: entries.filter(isObject).map((entry, index) => ({ ...entry, uid: entry.id ?? index })) };
}

/** The reverse of `cardBookAsFile`. */
export function cardEntriesOf(file: NativeFile): JsonObject[] {
  return rowsOf(slotsOf(file)).map(({ native: { uid, displayIndex: _displayIndex, ...entry } }) => ({
    ...entry,
    id: uid,
  }));
}
