import { isEqual, union, without } from 'lodash-es';
import Papa from 'papaparse';
import type { BookContent } from '../../lore/book';
import { type Entry, newEntry } from '../../lore/entry';
import { ENTRY_EXTENSION_NAMES, extensionsInFile } from '../../lore/entry-extension';
import type { JsonObject } from '../../lore/json-object';
import { LOGIC_WORDS } from '../mapping/entry-readers';
import { CLASHING_FIELDS_KEY } from '../mapping/field-table';
import { keyText } from '../mapping/value-readers';
import { ROLEFORGE_FIELDS } from '../programs/roleforge';
import { guardFormula } from './formula-guard';

const MAX_UNKNOWN_COLUMNS = 50;
const NO_FILTER = JSON.stringify(newEntry(0).characterFilter);
const LEADING_COLUMNS = ['uid', 'title_memo', 'key', 'content'];
const ENTRY_COLUMNS = without(union(LEADING_COLUMNS, Object.keys(newEntry(0))), 'foreign', ...ENTRY_EXTENSION_NAMES);
/** Written only for a book that uses them. The other fields of `EntryExtension` go in the `extensions` column. */
const FILING_COLUMNS = ['folder', 'tags'] as const;

/** The text starts with a byte order mark, without which Excel does not read it as UTF-8. */
export function writeCsv({ entries }: BookContent): string {
  const filing = FILING_COLUMNS.filter((name) => entries.some((entry) => entry[name].length > 0));
  const known = [...ENTRY_COLUMNS, ...filing];
  const unknown = unknownColumns(entries);
  const rows = entries.map((entry) => {
    const withoutColumn = Object.entries(entry.foreign).filter(
      ([name, value]) => !(unknown.includes(name) && fitsCell(value)),
    );
    const logicName = Object.entries(LOGIC_WORDS).find(([, logic]) => logic === entry.selectiveLogic)?.[0];
    const extensions = extensionsInFile({ ...entry, folder: '', tags: [] });
    const fields: JsonObject = { ...entry, selectiveLogic: logicName, extensions };
    return [
      ...known.map((name) => fields[name]),
      ...unknown.map((name) => (fitsCell(entry.foreign[name]) ? entry.foreign[name] : null)),
      Object.fromEntries(withoutColumn),
    ].map(writeCell);
  });
  const table = [
    [...ENTRY_COLUMNS, ...filing.map((name) => `roleforge_${name}`), ...unknown, CLASHING_FIELDS_KEY],
    ...rows,
  ];
  return `\ufeff${Papa.unparse(table, { quotes: (cell) => typeof cell === 'string' && cell !== '' })}\r\n`;
}

const fitsCell = (value: unknown) => typeof value === 'string' && value !== '' && !value.includes('\r');

/** Unknown fields that are plain text get columns of their own, as they had if they came from a spreadsheet. */
function unknownColumns(entries: readonly Entry[]): string[] {
  const names = new Set(
    entries.flatMap(({ foreign }) => Object.keys(foreign).filter((name) => fitsCell(foreign[name]))),
  );
  const isFree = (name: string) =>
    /^\p{L}(?:[\p{L}\p{N} _-]{0,60}[\p{L}\p{N}])?$/u.test(name) &&
    !ROLEFORGE_FIELDS.fieldOf(name) &&
    !/^roleforge_(folder|tags)$/.test(name) &&
    name !== CLASHING_FIELDS_KEY;
  return [...names].filter(isFree).slice(0, MAX_UNKNOWN_COLUMNS);
}

function writeCell(value: unknown): string | number | boolean {
  if (typeof value === 'number' || typeof value === 'boolean') return value;
  return guardFormula(cellText(value));
}

function cellText(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value === null) return '';
  if (Array.isArray(value)) {
    const joined = value.join(', ');
    const roundTrips =
      !joined.includes('\r') &&
      isEqual(
        keyText.read(joined, () => {}),
        value,
      );
    if (roundTrips) return joined;
  }
  const json = JSON.stringify(value);
  return json === '{}' || json === NO_FILTER ? '' : json;
}
