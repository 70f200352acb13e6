// SillyTavern's World Info, old and new, and entries that were written by hand in its likeness.
import { pick } from 'lodash-es';
import { msg } from '../../errors/message';
import type { BookContent } from '../../lore/book';
import type { Entry } from '../../lore/entry';
import { extensionsInFile } from '../../lore/entry-extension';
import type { JsonObject } from '../../lore/json-object';
import { type Format, hasAny, type PartialEntry } from '../format';
import type { Warn } from '../import-warnings';
import { writeHeader } from '../mapping/book-header';
import { isLarge } from '../mapping/compact-export';
import { entriesForHost } from '../mapping/entries-for-host';
import { FieldTable, withForeign } from '../mapping/field-table';
import {
  entryFromNative,
  LOOSE_SETTINGS,
  NATIVE_SETTINGS,
  statedSettings,
  toSavedNativeEntry,
  warnOfIgnored,
} from '../mapping/native-settings';
import { flag, identifier, keyList, number, record, text } from '../mapping/value-readers';

/** After SillyTavern's own names come those that other tools, spreadsheets and models give the same fields. */
export const CORE_FIELDS = new FieldTable({
  uid: [identifier, 'uid', 'id'],
  key: [
    keyList,
    'key',
    'keys',
    'keywords',
    'keyword',
    'primary_keys',
    'primary_keywords',
    'trigger_words',
    '关键词',
    '关键字',
    '主要关键字',
    '触发词',
  ],
  optional_filter: [
    keyList,
    'keysecondary',
    'secondary_keys',
    'secondary_keywords',
    'secondary_key',
    'optional_filter',
    '次要关键词',
    '可选过滤器',
  ],
  title_memo: [text, 'comment', 'title_memo', 'title', 'name', 'memo', '标题', '名称'],
  content: [text, 'content', 'text', 'entry', 'value', 'lore', 'body', 'description', '内容', '描述'],
  enabled: [flag, '!disable', 'enabled', '!disabled', 'enable', 'active'],
  constant: [flag, 'constant', 'always_on', 'always_active'],
  selective: [flag],
  insertion_order: [number, 'order', 'insertion_order'],
  extensions: [record],
});

const EXACT_SETTINGS = new FieldTable(NATIVE_SETTINGS, 'exact');

function statedWith(settings: typeof LOOSE_SETTINGS): Format['statedFields'] {
  return (entry, read, current) => {
    const { names, rest } = CORE_FIELDS.stated(entry);
    return Object.assign(pick(read, names), statedSettings(settings.stated(rest), read, current));
  };
}

export const sillyTavern: Format = {
  id: 'sillytavern',
  matchesEntry: (entry) => hasAny(entry, 'key', 'keysecondary') && hasAny(entry, 'content', 'uid'),
  entryReader: () => readNativeEntry,
  statedFields: statedWith(EXACT_SETTINGS),
};

/** Entries that no known program wrote, such as a list typed by hand. */
export const handWritten: Format = {
  id: 'sillytavern',
  matchesEntry(entry) {
    const fields = Object.keys(entry).map((name) => CORE_FIELDS.fieldOf(name));
    return hasLoreText(entry) && (fields.includes('key') || fields.includes('constant'));
  },
  entryReader: () => readLooseEntry,
  statedFields: statedWith(LOOSE_SETTINGS),
};

/** A `value` or a `description` does not count: all kinds of files have those beside a `key` or `keywords`. */
export function hasLoreText(entry: JsonObject): boolean {
  return Object.keys(entry).some((name) => /^(content|text|entry|lore)$/i.test(name));
}

const NATIVE_NAMES = [
  ['key', 'key'],
  ['optional_filter', 'keysecondary'],
  ['content', 'content'],
  ['enabled', 'disable'],
  ['constant', 'constant'],
  ['selective', 'selective'],
  ['insertion_order', 'order'],
] as const;

function readNativeEntry(entry: JsonObject, warn: Warn): PartialEntry {
  const core = CORE_FIELDS.read(entry, warn);
  const { fields: settings, rest } = EXACT_SETTINGS.read(core.rest, warn);
  warnOfIgnored(rest, settings, warn);
  const fieldsRead = entryFromNative(core.fields, settings, rest);
  warnOfMissingFields(entry, fieldsRead, warn);
  return Object.assign(fieldsRead, impliedSwitches(entry, fieldsRead, warn));
}

/**
 * SillyTavern's import opens the book in its editor, which turns on a missing `selective` or `useProbability`.
 * One that is `null` stays off.
 */
function impliedSwitches(entry: JsonObject, fieldsRead: PartialEntry, warn: Warn): PartialEntry {
  const isMissing = (name: 'selective' | 'useProbability') => fieldsRead[name] === undefined && !hasAny(entry, name);
  const impliesSelective = isMissing('selective') && Boolean(fieldsRead.optional_filter?.length);
  const impliesProbability = isMissing('useProbability') && (fieldsRead.probability ?? 100) < 100;
  if (impliesSelective) warn(msg`With no “selective” stated, the secondary keys are applied`);
  if (impliesProbability) warn(msg`With no “useProbability” stated, the probability is applied`);
  return { ...(impliesSelective && { selective: true }), ...(impliesProbability && { useProbability: true }) };
}

function warnOfMissingFields(entry: JsonObject, fieldsRead: PartialEntry, warn: Warn): void {
  for (const [field, name] of NATIVE_NAMES) {
    if (field in fieldsRead && !(name in entry))
      warn(msg`“${name}” was read from a field that SillyTavern would ignore`);
  }
  if ((entry.position ?? '') === '') warn(msg`With no position stated, the text goes before the character definitions`);
  if (fieldsRead.insertion_order === undefined) warn(msg`With no order stated, the order is 100`);
}

/** Reads a hand-written entry. Secondary keys or a probability apply if given, without `selective` or `useProbability`. */
export function readLooseEntry(entry: JsonObject, warn: Warn): PartialEntry {
  const core = CORE_FIELDS.read(entry, warn);
  const { fields: settings, rest } = LOOSE_SETTINGS.read(core.rest, warn);
  return entryFromNative(
    { selective: Boolean(core.fields.optional_filter?.length), ...core.fields },
    { useProbability: settings.probability !== undefined, ...settings },
    rest,
  );
}

export function writeWorldInfo(book: BookContent): JsonObject {
  const entries = entriesForHost(book).map((entry) => [entry.uid, writeEntry(entry, isLarge(book))]);
  return writeHeader(book, { entries: Object.fromEntries(entries) });
}

export function writeEntry(entry: Entry, isCompact: boolean): JsonObject {
  const { native, foreign } = toSavedNativeEntry(entry, isCompact);
  const inFile = extensionsInFile(entry);
  const extensions = Object.keys(inFile).length > 0 ? inFile : undefined;
  return withForeign(Object.assign(native, { extensions }), foreign);
}
