// The check against silent loss, for every format: what a reader left unread is named, unless it is known to be harmless.
import { isEqual } from 'lodash-es';
import { type MessageValue, msg } from '../../errors/message';
import type { Entry } from '../../lore/entry';
import { isObject, type JsonObject } from '../../lore/json-object';
import { DEFAULT_DEPTH } from '../../lore/native-entry';
import { hasAny, type KnownFields } from '../format';
import { EntryTally, type ImportWarnings, quoted, quotedList } from '../import-warnings';
import { LOOSE_SETTINGS } from '../mapping/native-settings';
import { normaliseName } from '../mapping/value-readers';
import { CORE_FIELDS } from '../programs/sillytavern';

/** Identifiers, dates, credits and the state of an editor, in any spelling. No program lets them change a prompt. */
const BOOKKEEPING = new Set(
  [
    ...['id', 'uid', 'uuid', 'user_id', 'book_id', 'lorebook_id', 'world_info_id', '$schema'],
    ...['version', 'ver', 'spec', 'spec_version', 'schema_version', 'creator', 'author'],
    ...['created_at', 'updated_at', 'modified_at', 'last_updated_at', 'exported_at', 'export_date'],
    ...['name', 'title', 'comment', 'memo', 'add_memo', 'display_index'],
  ].map(normaliseName),
);

/** SillyTavern keeps the file that it converted in `originalData`, and a site its page's details under its own name. */
const HARMLESS_IN_BOOK: KnownFields = {
  originalData: true,
  is_creation: true,
  tags: true,
  'extensions.chub': true,
  // Which chats have a book is the user's choice here, and no import makes it.
  enabled: true,
  isGlobal: true,
};

/** Where `false` or 0 switches an entry off, rather than a feature. */
const SWITCHES_OFF = /^(is)?(enabled?|active|on)$|chance|probability/i;

/** Past this many, fields share one line of the report. */
const MAX_FIELDS_WITH_EXAMPLES = 8;
const MAX_FIELDS_IN_LINE = 100;

function holdsValue(value: unknown, name: string): boolean {
  if (value === false || value === 0) return SWITCHES_OFF.test(normaliseName(name));
  if (typeof value === 'string') return value.trim() !== '';
  if (typeof value !== 'object') return value !== undefined;
  return value !== null && Object.entries(value).some(([inner, part]) => holdsValue(part, inner));
}

type IsHarmless = (name: string, value: unknown) => boolean;

/** Returns a function that lists the paths of the fields to report. */
function pathFinder(known: KnownFields) {
  const paths = Object.keys(known);
  const branches = new Set(['extensions', 'extensions.roleforge', ...paths.flatMap(parentPaths)]);
  return function find(fields: JsonObject, prefix: string, isHarmless: IsHarmless, owner = fields): string[] {
    return Object.entries(fields).flatMap(([name, value]) => {
      const path = prefix + name;
      const rule = Object.hasOwn(known, path) ? known[path] : undefined;
      if (rule === true || !holdsValue(value, name) || rule?.(value, owner)) return [];
      if (isObject(value) && branches.has(path)) return find(value, `${path}.`, isHarmless, owner);
      return BOOKKEEPING.has(normaliseName(name)) || isHarmless(name, value) ? [] : path;
    });
  };
}

function parentPaths(path: string): string[] {
  const names = path.split('.');
  return names.slice(1).map((_, index) => names.slice(0, index + 1).join('.'));
}

/** Many files state a setting twice, as `keys` and `key`. The second loses nothing if the entry has its value. */
function repeatsSetting(name: string, value: unknown, entry: Entry, record: JsonObject): boolean {
  // An entry that is not at a depth keeps its depth and role, for when it is moved there.
  if (name === 'depth' || name === 'role') {
    return value === DEFAULT_DEPTH || hasAny(record, 'position') || !hasAny(record, name);
  }
  const table = CORE_FIELDS.fieldOf(name) ? CORE_FIELDS : LOOSE_SETTINGS;
  const [[field, read] = []] = Object.entries(table.read({ [name]: value }, () => {}).fields);
  return field !== undefined && isEqual(read, entry[(field === 'scanDepth' ? 'depth' : field) as keyof Entry]);
}

/** A reader's own warning about a field says more than the general one would. */
const isReported = (path: string, warnings: ImportWarnings) =>
  warnings.mentions(path) || warnings.mentions(path.slice(path.lastIndexOf('.') + 1));

export function warnOfUnreadBookFields(foreign: JsonObject, known: KnownFields, warnings: ImportWarnings): void {
  const found = pathFinder({ ...HARMLESS_IN_BOOK, ...known })(foreign, '', () => false);
  const paths = found.filter((path) => !isReported(path, warnings));
  if (paths.length > 0)
    warnings.warnAlways(
      msg`These fields of the book are kept but not applied: ${quotedList(paths, MAX_FIELDS_IN_LINE)}`,
    );
}

export interface EntryAsRead {
  /** The entry as the file has it. */
  readonly record: JsonObject;
  readonly entry: Entry;
  label(): MessageValue;
}

export function warnOfUnreadEntryFields(
  entries: readonly EntryAsRead[],
  known: KnownFields,
  warnings: ImportWarnings,
): void {
  const find = pathFinder(known);
  const tallies = new Map<string, EntryTally>();
  for (const { record, entry, label } of entries) {
    const isHarmless: IsHarmless = (name, value) => repeatsSetting(name, value, entry, record);
    const paths = [
      ...find(entry.foreign, '', isHarmless, record),
      ...find(entry.extensions, 'extensions.', isHarmless, record),
    ];
    for (const path of paths) {
      if (!tallies.has(path)) tallies.set(path, new EntryTally());
      tallies.get(path)?.add(label);
    }
  }
  const unreported = [...tallies].filter(([path]) => !isReported(path, warnings));
  for (const [path, tally] of unreported.slice(0, MAX_FIELDS_WITH_EXAMPLES)) {
    warnings.warnAlways(msg`The field ${quoted(path)} is kept but not applied`, tally);
  }
  const others = unreported.slice(MAX_FIELDS_WITH_EXAMPLES).map(([path]) => path);
  if (others.length > 0)
    warnings.warnAlways(msg`These fields are also kept but not applied: ${quotedList(others, MAX_FIELDS_IN_LINE)}`);
}
