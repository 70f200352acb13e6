import type { BookContent, BookSettings } from './book';
import {
  type Extensions,
  type FieldTests,
  fieldsInUse,
  isOn,
  isText,
  isTextList,
  ownExtension,
  withExtensionFields,
  withoutFields,
} from './extension-fields';
import type { Filing } from './filing';

/** The settings that SillyTavern has no place for. Each is absent while it is off. */
export type ExtensionSettings = Pick<BookSettings, 'constants_first' | 'order_before_role'>;

/** What a file keeps in the book's own `extensions.roleforge`. */
export type BookExtension = Pick<BookContent, 'folder' | 'tags'> & { readonly settings: ExtensionSettings };

const FILING: FieldTests<Filing> = { folder: isText, tags: isTextList };
const SETTINGS: FieldTests<ExtensionSettings> = { constants_first: isOn, order_before_role: isOn };
const ALL = { ...FILING, ...SETTINGS };

export const EXTENSION_SETTING_NAMES = Object.keys(SETTINGS) as (keyof ExtensionSettings)[];

/** Sorts a flat record of the fields into a book's shape, without those that are off or empty. */
export function toBookExtension(values: object | undefined): BookExtension {
  return { ...fieldsInUse(values, FILING), settings: fieldsInUse(values, SETTINGS) };
}

/** The reverse of `toBookExtension`. */
export function flatBookExtension({ folder, tags, settings }: BookExtension): Extensions {
  return fieldsInUse({ ...settings, folder, tags }, ALL);
}

/** `extensions` is that field of a World Info file, or of any other format's header. */
export const readBookExtension = (extensions: unknown): BookExtension => toBookExtension(ownExtension(extensions));

/** A file's `extensions` with the book's values in place of those that it had. `undefined` if that leaves nothing. */
export function withBookExtension(extensions: unknown, book: BookExtension): unknown {
  const given = (extensions ?? {}) as Extensions;
  const next = withExtensionFields(withoutFields(given, ALL), flatBookExtension(book), ALL);
  if (next === given) return extensions;
  return Object.keys(next).length > 0 ? next : undefined;
}
