// RoleForge's own format: the only one that keeps a book's rule set and settings.
import { mapValues, omit, pick } from 'lodash-es';
import { msg } from '../../errors/message';
import { type BookContent, DEFAULT_SETTINGS } from '../../lore/book';
import { EXTENSION_SETTING_NAMES, toBookExtension } from '../../lore/book-extension';
import { type Entry, FILTER_LOGIC, MATCHING_SOURCES, newEntry } from '../../lore/entry';
import { ENTRY_EXTENSION, ENTRY_EXTENSION_NAMES, extensionsInFile } from '../../lore/entry-extension';
import { fieldsInUse } from '../../lore/extension-fields';
import { isObject, type JsonObject } from '../../lore/json-object';
import { toNativeEntry } from '../../lore/native-entry';
import { RULE_SETS } from '../../lore/rule-set';
import { type BookHeader, type Format, hasAny, type PartialEntry, rawBook } from '../format';
import type { Warn } from '../import-warnings';
import { foreignInFile, SCAN_SETTINGS } from '../mapping/book-header';
import { defaultsRemover, isLarge } from '../mapping/compact-export';
import { COMMON_SETTINGS, completePosition, filterLogic, position, updatedPosition } from '../mapping/entry-readers';
import { FieldTable, restoreForeign, withForeign } from '../mapping/field-table';
import { choice, count, flag, identifier, keyList, listOf, number, record, text } from '../mapping/value-readers';

const ruleSet = choice(msg`a rule set`, [], Object.fromEntries(RULE_SETS.map((rules) => [rules, rules])));

const SETTINGS = new FieldTable(SCAN_SETTINGS);

const HEADER = new FieldTable({
  format: [text],
  name: [text],
  description: [text],
  rules: [ruleSet],
  ...SCAN_SETTINGS,
  dormantSettings: [record],
});

export const ROLEFORGE_FIELDS = new FieldTable({
  uid: [identifier],
  key: [keyList, 'key', 'keys'],
  optional_filter: [keyList, 'optional_filter', 'keysecondary'],
  title_memo: [text, 'title_memo', 'comment'],
  content: [text],
  enabled: [flag, 'enabled', '!disable'],
  constant: [flag],
  selective: [flag],
  selectiveLogic: [filterLogic(Object.values(FILTER_LOGIC))],
  insertion_order: [number, 'insertion_order', 'order'],
  insertion_position: [position, 'insertion_position', 'position'],
  depth: [count, 'depth', 'scan_depth'],
  additional_matching_sources: [listOf(MATCHING_SOURCES)],
  extensions: [record],
  ...COMMON_SETTINGS,
});

/** SillyTavern's names for five fields, exported for tools that know only those. RoleForge's names win on import. */
const NATIVE_ALIASES = ['keysecondary', 'comment', 'order', 'position', 'disable'];

/** The names that no other format has. */
export const ROLEFORGE_ONLY_NAMES = ['title_memo', 'optional_filter', 'insertion_position'];

export const roleForge: Format = {
  id: 'roleforge',
  findBook: (document) => (document.format === 'roleforge' ? rawBook(document) : undefined),
  matchesEntry: (entry) => hasAny(entry, ...ROLEFORGE_ONLY_NAMES) && !hasAny(entry, 'scanDepth', 'keys'),
  readHeader: readRoleForgeHeader,
  entryReader: () => readRoleForgeEntry,
  statedFields(entry, read, current) {
    const { names, fields } = ROLEFORGE_FIELDS.stated(entry);
    const place = names.includes('insertion_position') ? (fields.insertion_position ?? null) : undefined;
    return Object.assign(pick(read, names), { insertion_position: updatedPosition(current.insertion_position, place) });
  },
};

/** Fields that the routes add to a book or an entry. They only have meaning in one library, and are not imported. */
const LIBRARY_FIELDS = ['uuid', 'link', 'entryCount', 'revision', 'createdAt', 'updatedAt'];

/** A route's answer has its unknown fields in `foreign`, and at the top level those that a file has in `extensions`. */
const isFromRoute = (rest: JsonObject) => isObject(rest.foreign) && hasAny(rest, 'revision');

/** Picks the unknown fields from those left unread. */
function foreignOf(rest: JsonObject): JsonObject {
  if (!isFromRoute(rest)) return restoreForeign(rest);
  const known = ['foreign', ...LIBRARY_FIELDS, ...ENTRY_EXTENSION_NAMES, ...EXTENSION_SETTING_NAMES];
  return { ...omit(rest, known), ...(rest.foreign as JsonObject) };
}

function readRoleForgeHeader(header: JsonObject, warn: Warn): BookHeader {
  // The routes give a book's settings in `settings`; a file has them beside its name.
  const { settings: nested, ...topLevel } = header;
  const flat = isObject(nested) && !hasAny(header, 'rules') ? { ...nested, ...topLevel } : header;
  const { fields, rest } = HEADER.read(flat, warn);
  const { format: marker, name = '', description = '', rules = 'roleforge', dormantSettings = {}, ...stated } = fields;
  const unstated = mapValues(DEFAULT_SETTINGS[rules], (value, setting) => (flat[setting] === null ? null : value));
  const extension = toBookExtension(isFromRoute(rest) ? rest : undefined);
  return {
    name,
    description,
    ...extension,
    settings: { ...(unstated as BookContent['settings']), ...stated, ...extension.settings, rules },
    dormantSettings: SETTINGS.read(dormantSettings, warn).fields,
    foreign: foreignOf(marker ? rest : omit(rest, 'uuid')),
  };
}

export function readRoleForgeEntry(entry: JsonObject, warn: Warn): PartialEntry {
  const { fields, rest } = ROLEFORGE_FIELDS.read(entry, warn);
  const unknown = Object.entries(rest).filter(([name]) => !NATIVE_ALIASES.includes(name));
  return {
    ...fields,
    ...(isFromRoute(rest) && fieldsInUse(rest, ENTRY_EXTENSION)),
    insertion_position: completePosition(fields.insertion_position),
    foreign: foreignOf(Object.fromEntries(unknown)),
  };
}

export function writeRoleForge(book: BookContent): JsonObject {
  const { name, description, dormantSettings } = book;
  const settings = omit(book.settings, EXTENSION_SETTING_NAMES);
  const entries = book.entries.map((entry) => writeEntry(entry, isLarge(book)));
  return withForeign(
    { format: 'roleforge', name, description, ...settings, dormantSettings, entries },
    foreignInFile(book),
    HEADER,
  );
}

const withoutDefaults = defaultsRemover(pick(newEntry(0), Object.keys(COMMON_SETTINGS)));

function writeEntry(entry: Entry, isCompact: boolean): JsonObject {
  // `newEntry` drops the fields that only the library uses, such as the revision.
  const { foreign, folder, tags, locked, groupCooldown, wakes, requiredCertainty, behavesAs, ...fields } = newEntry(
    entry.uid,
    entry,
  );
  fields.extensions = extensionsInFile(entry);
  const native: JsonObject = isCompact ? {} : toNativeEntry(entry);
  const aliases = Object.fromEntries(NATIVE_ALIASES.map((name) => [name, native[name]]));
  return withForeign(Object.assign(isCompact ? withoutDefaults(fields) : fields, aliases), foreign, ROLEFORGE_FIELDS);
}
