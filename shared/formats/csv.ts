// A spreadsheet with one entry a row, under a row of column names.
import Papa from 'papaparse';
import { LIMITS } from '../contract/limits';
import { Refusal } from '../contract/refusal';
import type { BookContent } from '../lore/book';
import { type Entry, newEntry } from '../lore/entry';
import { LOGIC_WORDS } from './entry-values';
import { SET_ASIDE } from './field-table';
import type { Format } from './format';
import { tooManyEntries } from './json';
import { LOOSE_SETTINGS } from './native-settings';
import type { Recognised } from './recognise';
import { quoted, type Warn } from './report';
import { OWN_FIELDS, readOwnEntry } from './roleforge';
import { CORE_FIELDS, readLooseEntry } from './sillytavern';
import { CONVERTED, type JsonRecord, plainName, record, splitKeys } from './values';

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_SEARCH = { characters: 65_536, rows: 30 };
const MOST_COLUMNS = 1000;
const MOST_UNKNOWN_COLUMNS_WRITTEN = 50;

/** What a spreadsheet would run, and what already looks guarded, so that taking one apostrophe off is always right. */
const NEEDS_GUARD = /^'*(?:\s*[=+\-@＝＋－＠]|[\t\r])/;

interface Layout {
  readonly delimiter: string;
  readonly headerRow: number;
  readonly columns: readonly string[];
}

/** Finds the column names, under any title rows, and the delimiter that makes the most sense of them. */
export function findTable(text: string): Layout | undefined {
  const start = text.slice(0, HEADER_SEARCH.characters).replace(/\r\n?/g, '\n');
  const candidates = DELIMITERS.flatMap((delimiter) =>
    Papa.parse<string[]>(start, { delimiter, newline: '\n', preview: HEADER_SEARCH.rows }).data.map(
      (cells, headerRow) => {
        const columns = cells.map((cell) => cell.trim().replace(/^"(.*)"$/, '$1'));
        const fields = new Set(columns.map((name) => CORE_FIELDS.fieldOf(name)));
        const isHeader = fields.has('content') && (fields.has('key') || fields.has('title_memo'));
        return { delimiter, headerRow, columns, isHeader };
      },
    ),
  );
  return candidates.sort((a, b) => a.headerRow - b.headerRow).find(({ isHeader }) => isHeader);
}

export function readTable(text: string, layout: Layout, warn: Warn): Recognised {
  if (layout.columns.length > MOST_COLUMNS) {
    throw new Refusal('too-large', `The table has more columns than the limit of ${MOST_COLUMNS}.`);
  }
  const columns = nameColumns(layout.columns);
  const isOwn = columns.some((name) => ['insertionposition', 'titlememo'].includes(plainName(name)));
  const unknown = columns.filter((name, index) => layout.columns[index] && !isKnownColumn(name, isOwn));
  if (layout.headerRow > 0) warn('The rows above the column names were passed over');
  if (unknown.length > 0)
    warn(`Unknown columns are kept but not applied: ${unknown.slice(0, 10).map(quoted).join(', ')}`);
  const read = isOwn ? readOwnEntry : readLooseEntry;
  const format: Format = {
    id: 'csv',
    // Every cell is text, so that one was converted is no news.
    entryReader: () => (row, warnOfRow) => read(row, (message) => message.endsWith(CONVERTED) || warnOfRow(message)),
  };
  return { format, header: {}, entries: readRows(text, { ...layout, columns }, warn) };
}

function isKnownColumn(name: string, isOwn: boolean): boolean {
  return (
    name === SET_ASIDE ||
    Boolean(isOwn ? OWN_FIELDS.fieldOf(name) : (CORE_FIELDS.fieldOf(name) ?? LOOSE_SETTINGS.fieldOf(name)))
  );
}

function nameColumns(names: readonly string[]): string[] {
  return names.map((name, index) =>
    name && names.indexOf(name) === index ? name : `${name || 'column'} ${index + 1}`,
  );
}

function readRows(text: string, { delimiter, headerRow, columns }: Layout, warn: Warn): JsonRecord[] {
  const lines = text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  const rows: JsonRecord[] = [];
  let rowNumber = 0;
  Papa.parse<string[]>(lines, {
    delimiter,
    newline: '\n',
    fastMode: false,
    step({ data: cells, errors, meta }) {
      if (rowNumber++ <= headerRow || (errors.length === 0 && cells.every((cell) => !cell.trim()))) return;
      const isUnfinished = meta.cursor >= lines.length && !lines.endsWith('\n');
      const fault = errors[0]?.code ?? (isUnfinished && cells.length < columns.length ? 'Short' : undefined);
      const isTooLong = cells.slice(columns.length).some((cell) => cell.trim());
      if (fault || isTooLong) throw brokenRow(rowNumber, fault ?? 'Long', delimiter);
      if (cells.every((cell, index) => cell.trim() === columns[index]))
        warn('A repeat of the column names was passed over');
      else if (rows.push(readRow(cells, columns)) > LIMITS.entriesInBook) throw tooManyEntries();
    },
  });
  return rows;
}

function brokenRow(row: number, fault: string, delimiter: string): Refusal {
  const causes: Record<string, string> = {
    MissingQuotes: `The file is cut off, or a quotation mark is not closed, in row ${row}.`,
    Short: `The file is cut off: its last row, row ${row}, ends before its last column.`,
    Long: `Row ${row} has more cells than there are columns. Put quotation marks round a cell that holds ${delimiter === '\t' ? 'a tab' : quoted(delimiter)}.`,
  };
  return new Refusal(
    'unreadable',
    causes[fault] ?? `Row ${row} has a stray quotation mark. Inside a quoted cell, write it twice.`,
  );
}

function readRow(cells: readonly string[], columns: readonly string[]): JsonRecord {
  const filled = columns.flatMap((name, index) => {
    const cell = cells[index] ?? '';
    // An empty cell still says that the column is there, lest a later one be taken for the text.
    if (!cell) return CORE_FIELDS.fieldOf(name) === 'content' && /^content$/i.test(name) ? [[name, '']] : [];
    const value = cell.startsWith("'") && NEEDS_GUARD.test(cell) ? cell.slice(1) : cell;
    return [[name, name === SET_ASIDE ? (record.read(value, () => {}) ?? value) : value]];
  });
  return Object.fromEntries(filled);
}

const LEADING_COLUMNS = ['uid', 'title_memo', 'key', 'content'];
const OWN_COLUMNS = [...new Set([...LEADING_COLUMNS, ...Object.keys(newEntry(0))])].filter(
  (name) => name !== 'foreign',
);

/** With a byte order mark, without which Excel does not take it for UTF-8. */
export function writeTable({ entries }: BookContent): string {
  const unknown = unknownColumns(entries);
  const rows = entries.map((entry) => {
    const aside = Object.entries(entry.foreign).filter(([name, value]) => !(unknown.includes(name) && fitsCell(value)));
    const word = Object.entries(LOGIC_WORDS).find(([, logic]) => logic === entry.selectiveLogic)?.[0];
    const fields: JsonRecord = { ...entry, selectiveLogic: word };
    return [
      ...OWN_COLUMNS.map((name) => fields[name]),
      ...unknown.map((name) => (fitsCell(entry.foreign[name]) ? entry.foreign[name] : null)),
      Object.fromEntries(aside),
    ].map(writeCell);
  });
  const table = [[...OWN_COLUMNS, ...unknown, SET_ASIDE], ...rows];
  return `\ufeff${Papa.unparse(table, { quotes: (cell) => typeof cell === 'string' && cell !== '' })}\r\n`;
}

const fitsCell = (value: unknown) => typeof value === 'string' && value !== '' && !value.includes('\r');

/** Unknown fields that are plain text get columns of their own, as they had if they came from a spreadsheet. */
function unknownColumns(entries: readonly Entry[]): string[] {
  const names = new Set(
    entries.flatMap(({ foreign }) => Object.keys(foreign).filter((name) => fitsCell(foreign[name]))),
  );
  const isFree = (name: string) =>
    /^\p{L}(?:[\p{L}\p{N} _-]{0,60}[\p{L}\p{N}])?$/u.test(name) && !isKnownColumn(name, true);
  return [...names].filter(isFree).slice(0, MOST_UNKNOWN_COLUMNS_WRITTEN);
}

function writeCell(value: unknown): string | number | boolean {
  if (typeof value === 'number' || typeof value === 'boolean') return value;
  const text = cellText(value);
  return NEEDS_GUARD.test(text) ? `'${text}` : text;
}

function cellText(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value === null) return '';
  if (Array.isArray(value)) {
    const joined = value.join(', ');
    const readsBack = !/^\[|\r/.test(joined) && JSON.stringify(splitKeys(joined)) === JSON.stringify(value);
    if (readsBack) return joined;
  }
  const json = JSON.stringify(value);
  return json === '{}' || json === JSON.stringify(newEntry(0).characterFilter) ? '' : json;
}
