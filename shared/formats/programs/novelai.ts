// NovelAI's lorebooks of every version, on their own or inside a scenario or a story.

import { escapeRegExp, pick } from 'lodash-es';
import { patternOf } from '../../engine/keys/pattern';
import { msg } from '../../errors/message';
import { FILTER_LOGIC } from '../../lore/entry';
import { isObject, type JsonObject } from '../../lore/json-object';
import { type Format, hasAny, type PartialEntry, type RawBook, rawBook } from '../format';
import type { Warn } from '../import-warnings';
import { priorityAdder, reverserOf } from '../mapping/added-decorators';
import { FieldTable } from '../mapping/field-table';
import { foldersById, type ImportedFolder } from '../mapping/folders';
import { FieldGroups } from '../mapping/nested-fields';
import { regexKey } from '../mapping/regex-key';
import { flag, keyList, number, text } from '../mapping/value-readers';

const GROUPS = new FieldGroups('contextConfig');

/** All that SillyTavern's import reads. */
const BASIC_FIELDS = new FieldTable({
  key: [keyList, 'keys'],
  title_memo: [text, 'displayName'],
  content: [text, 'text'],
  enabled: [flag],
  insertion_order: [number, 'contextConfig.budgetPriority'],
});

const OTHER_FIELDS = new FieldTable({
  constant: [flag, 'forceActivation'],
  excludeRecursion: [flag, '!nonStoryActivatable'],
  prefix: [text, 'contextConfig.prefix'],
  suffix: [text, 'contextConfig.suffix'],
});

export const novelAi: Format = {
  id: 'novelai',
  findBook,
  matchesEntry: (entry) => hasAny(entry, 'text') && hasAny(entry, 'displayName', 'contextConfig', 'forceActivation'),
  entryReader,
  statedFields(entry, read) {
    const { names, rest } = BASIC_FIELDS.stated(GROUPS.flatten(entry));
    return {
      ...pick(read, [...names, ...OTHER_FIELDS.stated(rest).names]),
      ...(read.selective && pick(read, 'optional_filter', 'selectiveLogic')),
      ...(!read.enabled && { enabled: false }),
    };
  },
  knownFields: {
    entry: {
      category: true,
      hidden: true,
      loreBiasGroups: (groups) => !hasPhraseBias(groups),
      // The usual range is the last message or two, as is the usual Scan Depth.
      searchRange: (characters) => characters === 1000,
      'contextConfig.insertionPosition': (position) => position === -1,
      'contextConfig.insertionType': true,
      // An entry is sent whole or not at all, so how it would be trimmed does not matter.
      'contextConfig.trimDirection': true,
      'contextConfig.maximumTrimType': true,
      'contextConfig.tokenBudget': (tokens) => tokens === 1 || Number(tokens) >= 2048,
    },
    book: {
      lorebookVersion: true,
      order: true,
      categories: (categories) => [categories].flat().filter(isObject).every(isPlainCategory),
    },
  },
  asSillyTavern: {
    entryReader: () => (entry, warn) => {
      const { fields, rest } = BASIC_FIELDS.read(GROUPS.flatten(entry), warn);
      return { insertion_order: 0, enabled: false, ...fields, useProbability: true, foreign: GROUPS.nest(rest) };
    },
    statedFields: (entry, read) => pick(read, BASIC_FIELDS.stated(GROUPS.flatten(entry)).names),
  },
};

function findBook(document: JsonObject): RawBook | undefined {
  if (hasAny(document, 'lorebookVersion') && Array.isArray(document.entries)) return rawBook(document);
  const { lorebook } = isObject(document.content) ? document.content : document;
  if (!isObject(lorebook) || !hasAny(lorebook, 'lorebookVersion')) return undefined;
  const { title } = isObject(document.metadata) ? document.metadata : document;
  return rawBook({ name: title ?? '', ...lorebook });
}

const priorityOf = (entry: JsonObject) => BASIC_FIELDS.stated(GROUPS.flatten(entry)).fields.insertion_order ?? 0;

/** The entry with the highest Insertion Order keeps the budget, as here, but stands first in the prompt and not last. */
function entryReader({ categories }: JsonObject, rows: readonly JsonObject[] = []) {
  const folders = foldersById(categories);
  const priorities = rows.map(priorityOf);
  const orderFor = reverserOf(priorities);
  const withPriority = priorityAdder(priorities.map((priority) => ({ priority, order: orderFor(priority) })));
  return (entry: JsonObject, warn: Warn): PartialEntry => {
    const read = readEntry(entry, folders.get(entry.category), warn);
    const priority = read.insertion_order ?? 0;
    return withPriority({ ...read, insertion_order: orderFor(priority) }, priority);
  };
}

function readEntry(entry: JsonObject, category: ImportedFolder | undefined, warn: Warn): PartialEntry {
  const basic = BASIC_FIELDS.read(GROUPS.flatten(entry), warn);
  const { fields, rest } = OTHER_FIELDS.read(basic.rest, warn);
  const { prefix = '', suffix = '', ...settings } = fields;
  const { content = '', key = [], enabled = true } = basic.fields;
  if (category?.isOff) warn(msg`An entry is off because its category is`);
  return {
    // Only with “Cascading Activation” does an entry look for its keys in other entries.
    excludeRecursion: true,
    ...basic.fields,
    ...settings,
    ...readKeys(key, warn),
    // The line break that parts one entry from the next is SillyTavern's to add.
    content: content && prefix.replace(/^\n+/, '') + content + suffix.replace(/\n$/, ''),
    enabled: enabled && !category?.isOff,
    caseSensitive: false,
    matchWholeWords: true,
    useProbability: true,
    ...(category && { folder: category.path }),
    foreign: GROUPS.nest(rest),
  };
}

/** The words of a key such as `salt & tar`, which must all appear. */
function wordsOf(key: string): string[] {
  const words = key.split('&').map((word) => word.trim());
  return patternOf(key) || words.includes('') ? [key] : words;
}

/** An entry has one filter, so beside other keys such a key becomes a regex. */
function readKeys(keys: readonly string[], warn: Warn): PartialEntry {
  const [first = '', ...others] = keys.length === 1 ? keys.flatMap(wordsOf) : [];
  if (others.length > 0) {
    return { key: [first], optional_filter: others, selective: true, selectiveLogic: FILTER_LOGIC.all };
  }
  return { key: keys.map((key) => asOneKey(key, warn)) };
}

function asOneKey(key: string, warn: Warn): string {
  const words = wordsOf(key);
  if (words.length === 1) return key;
  if (words.some(patternOf)) {
    warn(msg`A key that joins a regex and “&” beside other keys is matched as it stands`);
    return key;
  }
  const bounded = (word: string) => escapeRegExp(word).replace(/^(?=\w)|(?<=\w)$/g, '\\b');
  return regexKey(`^${words.map((word) => `(?=.*${bounded(word)})`).join('')}`, 'is') ?? key;
}

const isPlainCategory = ({ createSubcontext, categoryBiasGroups }: JsonObject) =>
  createSubcontext !== true && !hasPhraseBias(categoryBiasGroups);

function hasPhraseBias(groups: unknown): boolean {
  return (
    Array.isArray(groups) && groups.filter(isObject).some(({ phrases }) => Array.isArray(phrases) && phrases.length > 0)
  );
}
