import { pickBy } from 'lodash-es';
import { type BookContent, DEFAULT_SETTINGS } from '../../lore/book';
import type { BookHeader } from '../format';
import type { Warn } from '../import-warnings';
import { FieldTable, restoreForeign, withForeign } from './field-table';
import { count, flag, type JsonRecord, text } from './value-readers';

export const SCAN_SETTINGS = {
  scan_depth: [count],
  token_budget: [count],
  recursive_scanning: [flag],
  recursion_limit: [count],
} as const;

const HEADER = new FieldTable({ name: [text], description: [text], ...SCAN_SETTINGS });

/** Reads the header of any format but RoleForge's. SillyTavern ignores a file's settings, so they are kept dormant. */
export function readHeader(header: JsonRecord, warn: Warn): BookHeader {
  const { fields, rest } = HEADER.read(header, warn);
  const { name = '', description = '', ...dormantSettings } = fields;
  const stated = Object.entries(dormantSettings).map(([setting, value]) => `${setting.replace('_', ' ')} ${value}`);
  if (stated.length > 0) {
    warn(`SillyTavern ignores a book's own settings, so these are kept but not applied: ${stated.join(', ')}`);
  }
  return { name, description, settings: DEFAULT_SETTINGS.sillytavern, dormantSettings, foreign: restoreForeign(rest) };
}

/** Fields by which SillyTavern's importer takes a file for NovelAI's, Agnai's or RisuAI's. An export must not have them. */
const FORMAT_MARKERS = ['lorebookVersion', 'kind', 'type'];
const RESERVED = { fieldOf: (name: string) => (FORMAT_MARKERS.includes(name) ? name : HEADER.fieldOf(name)) };

export function writeHeader(book: BookContent, body: JsonRecord): JsonRecord {
  const { rules: _rules, ...applied } = book.settings;
  const isStated = (value: unknown) => value !== null;
  const settings = { ...pickBy(book.dormantSettings, isStated), ...pickBy(applied, isStated) };
  return withForeign({ name: book.name, description: book.description, ...settings, ...body }, book.foreign, RESERVED);
}
