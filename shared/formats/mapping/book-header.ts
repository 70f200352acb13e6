import { omit, pickBy } from 'lodash-es';
import { commaList, msg, type Translatable } from '../../errors/message';
import { type BookContent, DEFAULT_SETTINGS } from '../../lore/book';
import { EXTENSION_SETTING_NAMES, readBookExtension, withBookExtension } from '../../lore/book-extension';
import type { JsonObject } from '../../lore/json-object';
import type { BookHeader } from '../format';
import type { Warn } from '../import-warnings';
import { FieldTable, restoreForeign, withForeign } from './field-table';
import { count, flag, text } from './value-readers';

export const SCAN_SETTINGS = {
  scan_depth: [count],
  token_budget: [count],
  recursive_scanning: [flag],
  recursion_limit: [count],
} as const;

type ScanSetting = keyof typeof SCAN_SETTINGS;

const SETTING_WORDS: Readonly<Record<ScanSetting, (value: number | boolean) => Translatable>> = {
  scan_depth: (value) => msg`scan depth ${String(value)}`,
  token_budget: (value) => msg`token budget ${String(value)}`,
  recursive_scanning: (isOn) => (isOn ? msg`recursion on` : msg`recursion off`),
  recursion_limit: (value) => msg`recursion limit ${String(value)}`,
};

export const HEADER_FIELDS = new FieldTable({ name: [text], description: [text], ...SCAN_SETTINGS });

/** Reads the header of any format but RoleForge's. SillyTavern ignores a file's settings, so they are kept dormant. */
export function readHeader(header: JsonObject, warn: Warn): BookHeader {
  const { fields, rest } = HEADER_FIELDS.read(header, warn);
  const { name = '', description = '', ...dormantSettings } = fields;
  const stated = Object.entries(dormantSettings).map(([name, value]) => SETTING_WORDS[name as ScanSetting](value));
  if (stated.length > 0) {
    warn(msg`SillyTavern ignores a book's own settings, so these are kept but not applied: ${commaList(stated)}`);
  }
  return { name, description, settings: DEFAULT_SETTINGS.sillytavern, dormantSettings, foreign: restoreForeign(rest) };
}

/** Moves what a file keeps in `extensions.roleforge` from the book's unknown fields to their own places. */
export function takeBookExtension(header: BookHeader): BookHeader {
  const { settings, ...filing } = readBookExtension(header.foreign.extensions);
  const foreign = foreignInFile({ foreign: header.foreign, settings: DEFAULT_SETTINGS.sillytavern });
  return { ...header, ...filing, settings: { ...header.settings, ...settings }, foreign };
}

/** A book's unknown fields for export, with its folder, tags and RoleForge's own settings in `extensions`. */
export function foreignInFile(book: Pick<BookHeader, 'foreign' | 'settings' | 'folder' | 'tags'>): JsonObject {
  const { extensions: old, ...others } = book.foreign;
  const extensions = withBookExtension(old, book);
  if (extensions === old) return book.foreign;
  return extensions === undefined ? others : { ...book.foreign, extensions };
}

/** Fields by which SillyTavern's importer takes a file for NovelAI's, Agnai's or RisuAI's. An export must not have them. */
const FORMAT_MARKERS = ['lorebookVersion', 'kind', 'type'];
const RESERVED = { fieldOf: (name: string) => (FORMAT_MARKERS.includes(name) ? name : HEADER_FIELDS.fieldOf(name)) };

export function writeHeader(book: BookContent, body: JsonObject): JsonObject {
  const applied = omit(book.settings, 'rules', ...EXTENSION_SETTING_NAMES);
  const isStated = (value: unknown) => value !== null;
  const settings = { ...pickBy(book.dormantSettings, isStated), ...pickBy(applied, isStated) };
  return withForeign(
    { name: book.name, description: book.description, ...settings, ...body },
    foreignInFile(book),
    RESERVED,
  );
}
