// Tables with one entry a row, under a row of column names: a CSV file, or the sheets of a workbook.

import { tooManyEntries } from '../../errors/limit-refusals';
import { LIMITS } from '../../errors/limits';
import { msg, type Translatable } from '../../errors/message';
import type { JsonObject } from '../../lore/json-object';
import type { DetectedBook, Format, PartialEntry } from '../format';
import { listed, quoted, quotedList, type Warn } from '../import-warnings';
import { CLASHING_FIELDS_KEY, FieldTable } from '../mapping/field-table';
import { LOOSE_SETTINGS } from '../mapping/native-settings';
import { keyList, text as plainText, record, withoutConversions } from '../mapping/value-readers';
import { ROLEFORGE_FIELDS, ROLEFORGE_ONLY_NAMES, readRoleForgeEntry, roleForge } from '../programs/roleforge';
import { CORE_FIELDS, handWritten, readLooseEntry } from '../programs/sillytavern';
import { unguardFormula } from './formula-guard';
import type { Row } from './rows';
import { isTotal } from './total-row';

const HEADER_SEARCH_ROWS = 30;
/** A column's name is stored with every entry, so a long one would multiply the file's size. */
const MAX_COLUMN_NAME = 200;

/** In an export, a plain `folder` or `tags` column is another program's field, such as RisuAI's folder id. */
const EXPORTED_FILING = new FieldTable({ folder: [plainText, 'roleforge_folder'], tags: [keyList, 'roleforge_tags'] });
const TYPED_FILING = new FieldTable({
  folder: [plainText, 'folder', 'roleforge_folder'],
  tags: [keyList, 'tags', 'roleforge_tags'],
});

type NamedCell = readonly [column: string, value: unknown];

export interface Table {
  /** The row of column names, as it stands in the file. */
  readonly header: Row;
  /** The rows under the header that are not empty. None is wider than the header. */
  readonly rows: Iterable<Row>;
  /** For one of several sheets, its name. It is the folder of the entries that state none. */
  readonly sheet?: string;
}

/** What reading a row needs to know of its table. */
interface Columns {
  readonly isRoleForge: boolean;
  readonly emptyRow: JsonObject;
  readonly sheet: string | undefined;
}

/** Finds the row that names entry fields, under any title rows. */
export function findHeader(rows: Iterable<Row>): Row | undefined {
  for (const row of rows) {
    if (row.number > HEADER_SEARCH_ROWS) break;
    if (namesEntryFields(row.cells)) return row;
  }
  return undefined;
}

/** A table without keys needs a column called `content` or `lore`: any table may have a name and a description. */
function namesEntryFields(cells: readonly string[]): boolean {
  const fields = cells.map((name) => CORE_FIELDS.fieldOf(name));
  if (fields.includes('key')) return fields.includes('content');
  return fields.includes('title_memo') && cells.some((name) => /^\s*(content|lore|内容)\s*$/i.test(name));
}

export function readTables(id: 'csv' | 'xlsx', tables: readonly Table[], warn: Warn): DetectedBook {
  const columnsByRow = new Map<JsonObject, Columns>();
  for (const table of tables) {
    const names = nameColumns(table.header.cells);
    const isRoleForge = hasRoleForgeColumns(names);
    const emptyRow = Object.fromEntries(names.filter((_, at) => table.header.cells[at]).map((name) => [name, null]));
    const columns = { isRoleForge, emptyRow, sheet: table.sheet };
    warnOfHeader(table.header, names, isRoleForge, warn);
    for (const row of entryRows(table, names, isRoleForge, warn)) {
      if (columnsByRow.set(row, columns).size > LIMITS.entriesInBook) throw tooManyEntries();
    }
  }
  const columnsOf = (row: JsonObject) => columnsByRow.get(row) as Columns;
  const format: Format = {
    id,
    entryReader: () => (row, warnForRow) => readRow(row, columnsOf(row), warnForRow),
    statedFields(row, read, current) {
      const { isRoleForge, emptyRow } = columnsOf(row);
      return (isRoleForge ? roleForge : handWritten).statedFields({ ...emptyRow, ...row }, read, current);
    },
  };
  return { format, header: {}, entries: [...columnsByRow.keys()] };
}

function nameColumns(cells: readonly string[]): string[] {
  const seen = new Set<string>();
  return cells.map((cell, index) => {
    const name = cell.trim().slice(0, MAX_COLUMN_NAME);
    const isFree = name && !seen.has(name);
    seen.add(name);
    return isFree ? name : `${name || 'column'} ${index + 1}`;
  });
}

function warnOfHeader(header: Row, columns: readonly string[], isRoleForge: boolean, warn: Warn): void {
  const tables = isRoleForge ? [ROLEFORGE_FIELDS, EXPORTED_FILING] : [CORE_FIELDS, LOOSE_SETTINGS, TYPED_FILING];
  const isKnown = (name: string) => name === CLASHING_FIELDS_KEY || tables.some((table) => table.fieldOf(name));
  const unknown = columns.filter((name, index) => header.cells[index] && !isKnown(name));
  if (header.number > 1) warn(msg`The rows above the column names were passed over`);
  if (unknown.length > 0) warn(msg`Unknown columns are kept but not applied: ${quotedList(unknown)}`);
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

function* entryRows(table: Table, columns: readonly string[], isRoleForge: boolean, warn: Warn): Generator<JsonObject> {
  const fields = isRoleForge ? ROLEFORGE_FIELDS : CORE_FIELDS;
  const blank = blankCells(columns, fields);
  // An entry may be there only to run a Quick Reply, and an export holds every entry, however empty.
  const makesEntry = ([name]: NamedCell) => {
    const field = fields.fieldOf(name) ?? LOOSE_SETTINGS.fieldOf(name);
    return field === 'automationId' || (isRoleForge && field === 'uid');
  };
  const loreColumns = columns.flatMap((name, index) =>
    blank.some(([used]) => used === name) && /^(?:key|content)$/.test(fields.fieldOf(name) ?? '') ? index : [],
  );
  const passedOver: Translatable[] = [];
  for (const row of table.rows) {
    if (table.header.cells.every((name, index) => name.trim() === (row.cells[index] ?? '').trim())) {
      warn(msg`A repeat of the column names was passed over`);
      continue;
    }
    const filled = filledCells(row, columns);
    const hasLore = loreColumns.some((index) => row.cells[index]?.trim());
    if ((hasLore || filled.some(makesEntry)) && !isTotal(row)) yield Object.fromEntries([...blank, ...filled]);
    else passedOver.push(msg`row ${row.number} (${quoted(row.cells.find((cell) => cell.trim()) ?? '')})`);
  }
  if (passedOver.length === 0) return;
  warn(
    table.sheet === undefined
      ? msg`These rows hold a total, or neither keys nor text, and were passed over: ${listed(passedOver)}`
      : msg`These rows of the sheet ${quoted(table.sheet)} hold a total, or neither keys nor text, and were passed over: ${listed(passedOver)}`,
  );
}

function filledCells({ cells }: Row, columns: readonly string[]): NamedCell[] {
  const named = cells.slice(0, columns.length).map((cell, index): NamedCell => {
    const name = columns[index] ?? '';
    return [name, (name === CLASHING_FIELDS_KEY && record.read(cell, () => {})) || unguardFormula(cell)];
  });
  return named.filter(([, value]) => value !== '');
}

function readRow(row: JsonObject, { isRoleForge, sheet }: Columns, warn: Warn): PartialEntry {
  const warnOfCell = withoutConversions(warn);
  const { fields: filing, rest } = (isRoleForge ? EXPORTED_FILING : TYPED_FILING).read(row, warnOfCell);
  const entry = Object.assign(
    (isRoleForge ? readRoleForgeEntry : readLooseEntry)(rest, warnOfCell),
    sheet && { folder: sheet },
    filing,
  );
  if (!entry.content && !entry.key?.length) warn(msg`A row with neither keys nor text became an empty entry`);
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
  warn(msg`Keys with no comma between them were parted at “;”, “，” or “、”`);
  return parts;
}
