import { msg } from '../errors/message';
import type { BookContent } from '../lore/book';
import type { Entry, EntryFields } from '../lore/entry';
import type { JsonObject } from '../lore/json-object';
import type { Warn } from './import-warnings';

/** Every format that can be imported, with its name on screen. */
export const FORMAT_NAMES = {
  sillytavern: msg`SillyTavern World Info`,
  roleforge: 'RoleForge',
  character_card: msg`Character card`,
  character_book: msg`Character book`,
  lorebook_v3: 'Lorebook V3',
  novelai: 'NovelAI',
  risuai: 'RisuAI',
  agnai: 'Agnai',
  aidungeon: 'AI Dungeon',
  koboldai: 'KoboldAI',
  tavern_helper: 'Tavern Helper',
  rolecall: 'RoleCall',
  marinara: 'Marinara Engine',
  janitorai: 'JanitorAI',
  chub: 'Chub',
  backyard: 'Backyard AI',
  csv: 'CSV',
  xlsx: msg`Excel workbook`,
  markdown: msg`Markdown notes`,
} as const;
export type ImportFormat = keyof typeof FORMAT_NAMES;

export const EXPORT_FORMATS = ['sillytavern', 'roleforge', 'lorebook_v3', 'csv'] as const satisfies ImportFormat[];
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** A file is read as in its *home* program, the one that it came from, or as SillyTavern's own import would read it. */
export const READINGS = ['home', 'sillytavern'] as const;
export type Reading = (typeof READINGS)[number];

export const otherReading = (reading: Reading): Reading => (reading === 'home' ? 'sillytavern' : 'home');

/** The part of a file that is a book, with the file's own field names. */
export interface RawBook {
  /** The book's own fields, without its entries. */
  readonly header: JsonObject;
  /** A list, or a map from uid to entry. */
  readonly entries: unknown;
}

/** One entry as a format reads it, with that format's defaults. The uid may be missing, or the same as another entry's. */
export type PartialEntry = Partial<EntryFields> & { readonly uid?: number };

export type BookHeader = Omit<BookContent, 'entries'>;

/**
 * Fields that a reader leaves in `foreign` or `extensions` and that the import report need not name, each by its path
 * in the file, such as `contextConfig.trimType`. A path covers everything under it. `true` is for a field that is
 * honoured, harmless, or reported in the reader's own words. A function says that of some values only, and is also
 * given the whole entry or book.
 */
export type KnownFields = Readonly<Record<string, true | ((value: unknown, owner: JsonObject) => boolean)>>;

export const harmless = (...paths: string[]): KnownFields => Object.fromEntries(paths.map((path) => [path, true]));

/** How to recognise and read one program's files. */
export interface Format {
  readonly id: ImportFormat;
  /** Finds the book in a document that has a marker of this format, such as `spec` or `lorebookVersion`. */
  findBook?(document: JsonObject): RawBook | undefined;
  /** Whether an entry has this format's field names. Used for documents that have no marker. */
  matchesEntry?(entry: JsonObject, isInList: boolean): boolean;
  /** Only for a format whose book-level settings are applied. The default keeps them as dormant settings. */
  readHeader?(header: JsonObject, warn: Warn, rows?: readonly JsonObject[]): BookHeader;
  /** False for a row of the list of entries that is something else, such as a folder. */
  isEntry?(row: JsonObject): boolean;
  /** `rows` is the whole list, for a format whose rows refer to each other. */
  entryReader(
    header: JsonObject,
    rows?: readonly JsonObject[],
  ): (entry: JsonObject, warn: Warn, index: number) => PartialEntry;
  /**
   * The fields that `entry` states, as opposed to those that the reader fills in, for updating `current`. `read` is what
   * the reader made of it. `current` supplies the rest of a field that is stated in part, such as a position's depth.
   */
  statedFields(entry: JsonObject, read: Entry, current: Entry): Partial<EntryFields>;
  /** Any other field that is left unread and holds a value is named in the import report. */
  readonly knownFields?: { readonly entry?: KnownFields; readonly book?: KnownFields };
  /**
   * How SillyTavern's own import reads this format, if it does and the result can differ. The report compares the two
   * readings and offers this one. What is left out here is as above.
   */
  readonly asSillyTavern?: Pick<Format, 'entryReader'> &
    Partial<Pick<Format, 'readHeader' | 'statedFields' | 'knownFields'>>;
  /** Sorts entries as SillyTavern lists them, for formats where that is not the file's order. */
  sortKey?(entry: JsonObject, index: number): number;
}

export interface DetectedBook extends RawBook {
  readonly format: Format;
}

export function hasAny(record: JsonObject, ...names: string[]): boolean {
  return names.some((name) => Object.hasOwn(record, name));
}

/** Splits a record that holds its entries beside the book's own fields. */
export function rawBook({ entries, ...header }: JsonObject): RawBook {
  return { header, entries };
}
