import type { BookContent } from '../lore/book';
import type { EntryFields } from '../lore/entry';
import type { Warn } from './import-warnings';
import type { JsonRecord } from './mapping/value-readers';

/** Every format that is recognised, with the name to show for it. */
export const FORMAT_NAMES = {
  sillytavern: 'SillyTavern World Info',
  roleforge: 'RoleForge',
  character_card: 'Character card',
  character_book: 'Character book',
  lorebook_v3: 'Lorebook V3',
  novelai: 'NovelAI',
  risuai: 'RisuAI',
  agnai: 'Agnai',
  aidungeon: 'AI Dungeon',
  koboldai: 'KoboldAI',
  csv: 'CSV',
} as const;
export type ImportFormat = keyof typeof FORMAT_NAMES;

export const EXPORT_FORMATS = ['sillytavern', 'roleforge', 'lorebook_v3', 'csv'] as const satisfies ImportFormat[];
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** The part of a file that is a book, still in its format's own terms. */
export interface RawBook {
  /** The book's own fields, without its entries. */
  readonly header: JsonRecord;
  /** A list, or a map from uid to entry. */
  readonly entries: unknown;
}

/** What a file says of one entry. Its uid may be missing or repeated. */
export type PartialEntry = Partial<EntryFields> & { readonly uid?: number };

export type BookHeader = Omit<BookContent, 'entries'>;

export interface Format {
  readonly id: ImportFormat;
  /** Finds the book in a document that bears this format's mark. */
  findBook?(document: JsonRecord): RawBook | undefined;
  /** Recognises the format by an entry, in a document that bears no mark. */
  matchesEntry?(entry: JsonRecord): boolean;
  /** Left out by formats whose book-level settings are not applied. */
  readHeader?(header: JsonRecord, warn: Warn): BookHeader;
  entryReader(header: JsonRecord): (entry: JsonRecord, warn: Warn, index: number) => PartialEntry;
  /** Where SillyTavern would list an entry, if not in the file's order. */
  sortKey?(entry: JsonRecord, index: number): number;
}

export interface DetectedBook extends RawBook {
  readonly format: Format;
}

export function hasAny(record: JsonRecord, ...names: string[]): boolean {
  return names.some((name) => Object.hasOwn(record, name));
}

/** Splits a record that holds its entries beside the book's own fields. */
export function rawBook({ entries, ...header }: JsonRecord): RawBook {
  return { header, entries };
}
