// A spreadsheet with one entry a row, under a row of column names.

import { tooManyEntries } from '../../errors/limit-refusals';
import { LIMITS } from '../../errors/limits';
import { Refusal } from '../../errors/refusal';
import type { DetectedBook, Format, PartialEntry } from '../format';
import { quoted, type Warn } from '../import-warnings';
import { CLASHING_FIELDS_KEY, FieldTable } from '../mapping/field-table';
import { LOOSE_SETTINGS } from '../mapping/native-settings';
import { CONVERTED, type JsonRecord, keyList, text as plainText, record } from '../mapping/value-readers';
import { ROLEFORGE_FIELDS, ROLEFORGE_ONLY_NAMES, readRoleForgeEntry, roleForge } from '../programs/roleforge';
import { CORE_FIELDS, handWritten, readLooseEntry } from '../programs/sillytavern';
import { unguardFormula } from './formula-guard';
import { type Row, readRows } from './rows';

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_SEARCH = { characters: 65_536, rows: 30 };

/** In an export, a plain `folder` or `tags` column is another program's field, such as RisuAI's folder id. */
const EXPORTED_FILING = new FieldTable({ folder: [plainText, 'roleforge_folder'], tags: [keyList, 'roleforge_tags'] });
const TYPED_FILING = new FieldTable({
  folder: [plainText, 'folder', 'roleforge_folder'],
  tags: [keyList, 'tags', 'roleforge_tags'],
});

type NamedCell = readonly [column: string, value: unknown];

export interface CsvLayout {
  readonly delimiter: string;
  /** The row of column names, as it stands in the file. */
  readonly header: Row;
}

/** Finds the column names, under any title rows, and the delimiter under which they name entry fields. */
export function findCsvLayout(text: string): CsvLayout | undefined {
  const lines = text.slice(0, HEADER_SEARCH.characters);
  const layouts = DELIMITERS.flatMap((delimiter) => {
    const header = findHeader(readRows(lines, delimiter));
    return header ? { delimiter, header } : [];
  });
  return layouts.sort((a, b) => a.header.number - b.header.number)[0];
}

function findHeader(rows: Iterable<Row>): Row | undefined {
  try {
    for (const row of rows) {
      if (row.number > HEADER_SEARCH.rows) break;
      if (namesEntryFields(row.cells)) return row;
    }
  } catch (error) {
    // A refusal only means that the text is not a table with this delimiter.
    if (!(error instanceof Refusal)) throw error;
  }
  return undefined;
}

/** A table without keys needs a column called `content` or `lore`: any table may have a name and a description. */
function namesEntryFields(cells: readonly string[]): boolean {
  const fields = cells.map((name) => CORE_FIELDS.fieldOf(name));
  if (fields.includes('key')) return fields.includes('content');
  return fields.includes('title_memo') && cells.some((name) => /^\s*(content|lore)\s*$/i.test(name));
}

export function readCsv(text: string, layout: CsvLayout, warn: Warn): DetectedBook {
  const columns = nameColumns(layout.header.cells);
  const isRoleForge = hasRoleForgeColumns(columns);
  const tables = isRoleForge ? [ROLEFORGE_FIELDS, EXPORTED_FILING] : [CORE_FIELDS, LOOSE_SETTINGS, TYPED_FILING];
  const isKnown = (name: string) => name === CLASHING_FIELDS_KEY || tables.some((table) => table.fieldOf(name));
  const unknown = columns.filter((name, index) => layout.header.cells[index] && !isKnown(name));
  if (layout.header.number > 1) warn('The rows above the column names were passed over');
  if (unknown.length > 0) {
    warn(`Unknown columns are kept but not applied: ${unknown.slice(0, 10).map(quoted).join(', ')}`);
  }
  const blank = blankCells(columns, isRoleForge ? ROLEFORGE_FIELDS : CORE_FIELDS);
  const entries = entryRows(text, layout, warn).map((row) =>
    Object.fromEntries([...blank, ...filledCells(row, columns)]),
  );
  const { statedFields } = isRoleForge ? roleForge : handWritten;
  const emptyRow = Object.fromEntries(columns.map((name) => [name, null]));
  const format: Format = {
    id: 'csv',
    entryReader: () => (row, warnForRow) => readRow(row, isRoleForge, warnForRow),
    statedFields: (row, read, current) => statedFields({ ...emptyRow, ...row }, read, current),
  };
  return { format, header: {}, entries };
}

function nameColumns(cells: readonly string[]): string[] {
  const seen = new Set<string>();
  return cells.map((cell, index) => {
    const name = cell.trim();
    const isFree = name && !seen.has(name);
    seen.add(name);
    return isFree ? name : `${name || 'column'} ${index + 1}`;
  });
}

/** Whether the columns are RoleForge's. `depth` and the codes of `selectiveLogic` mean other things in SillyTavern. */
function hasRoleForgeColumns(columns: readonly string[]): boolean {
  const fields = columns.map((name) => ROLEFORGE_FIELDS.fieldOf(name));
  return (
    columns.some((name) => ROLEFORGE_ONLY_NAMES.includes(name.toLowerCase())) &&
    fields.includes('key') &&
    fields.includes('content')
  );
}

/**
 * A null cell for each column that is mapped to a field. Every row starts from these, so that a row with an empty
 * `content` does not take its `description` for its text.
 */
function blankCells(columns: readonly string[], table: typeof ROLEFORGE_FIELDS | typeof CORE_FIELDS): NamedCell[] {
  const cells = columns.map((name): NamedCell => [name, null]);
  const { rest } = table.read(Object.fromEntries(cells), () => {});
  return cells.filter(([name]) => !Object.hasOwn(rest, name));
}

function entryRows(text: string, { delimiter, header }: CsvLayout, warn: Warn): Row[] {
  const width = header.cells.length;
  const trimCells = header.cells.slice(1).every((name) => name === '' || name.startsWith(' '));
  const rows: Row[] = [];
  for (const row of readRows(header.number > 1 ? withoutClosingFence(text) : text, delimiter, trimCells)) {
    if (row.number <= header.number) continue;
    const { cells } = row;
    const filled = cells.findLastIndex((cell) => cell.trim()) + 1;
    if (filled === 0 || (row.number === header.number + 1 && isMarkdownSeparator(row))) continue;
    if (filled > width) throw tooManyCells(row, delimiter);
    // A short last row shows that the file was cut off only if all other rows are complete.
    if (!row.endsWithLineBreak && cells.length < width && rows.every((other) => other.cells.length >= width))
      throw cutOff(row);
    if (header.cells.every((name, index) => name.trim() === cells[index]?.trim())) {
      warn('A repeat of the column names was passed over');
    } else if (rows.push(row) > LIMITS.entriesInBook) throw tooManyEntries();
  }
  return rows;
}

/** Whether a row is the line of dashes under the header of a Markdown table. */
function isMarkdownSeparator({ cells }: Row): boolean {
  return cells.every((cell) => /^(?::?-+:?)?$/.test(cell.trim()));
}

function withoutClosingFence(lines: string): string {
  const trimmed = lines.trimEnd();
  return trimmed.endsWith('\n```') ? trimmed.slice(0, -3) : lines;
}

function tooManyCells({ number }: Row, delimiter: string): Refusal {
  const advice = `Put quotation marks round a cell that holds ${delimiter === '\t' ? 'a tab' : quoted(delimiter)}.`;
  return new Refusal('unreadable', `Row ${number} has more cells than there are columns. ${advice}`);
}

function cutOff({ number }: Row): Refusal {
  const advice = 'If the row is whole, put a line break after it.';
  return new Refusal('unreadable', `The file seems cut off: row ${number} ends before its last column. ${advice}`);
}

function filledCells({ cells }: Row, columns: readonly string[]): NamedCell[] {
  const named = cells.slice(0, columns.length).map((cell, index): NamedCell => {
    const name = columns[index] ?? '';
    return [name, (name === CLASHING_FIELDS_KEY && record.read(cell, () => {})) || unguardFormula(cell)];
  });
  return named.filter(([, value]) => value !== '');
}

function readRow(row: JsonRecord, isRoleForge: boolean, warn: Warn): PartialEntry {
  // Every cell is text, so warnings that a value's type was converted are dropped.
  const warnOfCell: Warn = (message) => message.endsWith(CONVERTED) || warn(message);
  const { fields: filing, rest } = (isRoleForge ? EXPORTED_FILING : TYPED_FILING).read(row, warnOfCell);
  const entry = Object.assign((isRoleForge ? readRoleForgeEntry : readLooseEntry)(rest, warnOfCell), filing);
  if (!entry.content && !entry.key?.length) warn('A row with neither keys nor text became an empty entry');
  if (isRoleForge) return entry;
  return { ...entry, key: splitLoneKey(entry.key, warn), optional_filter: splitLoneKey(entry.optional_filter, warn) };
}

const OTHER_KEY_SEPARATOR = /[;；，、]/;

/** Splits a lone key at other separators: authors avoid commas in a CSV file, and CJK keyboards type other ones. */
function splitLoneKey(keys: readonly string[] = [], warn: Warn): readonly string[] {
  const [only = '', another] = keys;
  if (another !== undefined || /^\/|\{\{/.test(only)) return keys;
  const parts = only.split(OTHER_KEY_SEPARATOR).flatMap((part) => part.trim() || []);
  if (parts.length < 2) return keys;
  warn('Keys with no comma between them were parted at “;”, “，” or “、”');
  return parts;
}
