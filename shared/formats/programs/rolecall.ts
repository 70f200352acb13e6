// RoleCall's lorebook export.
import { pick, uniq } from 'lodash-es';
import { msg } from '../../errors/message';
import { FILTER_LOGIC, TRIGGERS } from '../../lore/entry';
import { isObject, type JsonObject } from '../../lore/json-object';
import { LOGICS } from '../../lore/native-entry';
import { type Format, hasAny, type PartialEntry, type RawBook } from '../format';
import type { Warn } from '../import-warnings';
import { priorityAdder } from '../mapping/added-decorators';
import { appliedHeader } from '../mapping/applied-header';
import { COMMON_SETTINGS, filterLogic, insertionDepth, type LoosePosition, role } from '../mapping/entry-readers';
import { FieldTable } from '../mapping/field-table';
import { foldersById, type ImportedFolder } from '../mapping/folders';
import { entryFromHostTerms, type FieldsInHostTerms, statedInHostTerms } from '../mapping/host-terms';
import { FieldGroups } from '../mapping/nested-fields';
import { regexKey } from '../mapping/regex-key';
import { choice, commaText, count, flag, keyList, number, text, type ValueReader } from '../mapping/value-readers';

const position = choice<LoosePosition>(msg`a position`, [], {
  world: { place: 'beforeCharacter' },
  prepend_top: { place: 'beforeCharacter' },
  character: { place: 'afterCharacter' },
  before_example: { place: 'beforeExamples' },
  scene: { place: 'beforeExamples' },
  after_example: { place: 'afterExamples' },
  depth: { place: 'depth' },
  append: { place: 'depth' },
  append_bottom: { place: 'depth', depth: 0 } as LoosePosition,
});

/** Reads the words of a list of `{ keyword, isRegex, flags }`. */
const keywords: ValueReader<string[]> = {
  expects: keyList.expects,
  read(value, warn) {
    const words = Array.isArray(value) ? value.map((item) => (isObject(item) ? (item.keyword ?? '') : item)) : value;
    return keyList.read(words, warn);
  },
};

const GROUPS = new FieldGroups(
  'triggers',
  'matching',
  'injection',
  'priority',
  'timing',
  'grouping',
  'advanced',
  'scanSources',
);

const FIELDS = new FieldTable({
  title_memo: [text, 'title'],
  content: [text],
  enabled: [flag],
  constant: [flag],
  key: [keywords, 'triggers.primary'],
  optional_filter: [keywords, 'triggers.secondary'],
  selectiveLogic: [filterLogic(LOGICS), 'triggers.selectiveLogic'],
  caseSensitive: [flag, 'matching.caseSensitive'],
  matchWholeWords: [flag, 'matching.matchWholeWords'],
  scanDepth: [count, 'matching.scanDepth'],
  position: [position, 'injection.position'],
  depth: [insertionDepth, 'injection.depth'],
  role: [role, 'injection.role'],
  insertion_order: [number, 'priority.sortOrder'],
  sticky: [count, 'timing.sticky'],
  cooldown: [count, 'timing.cooldown'],
  delay: [count, 'timing.delay'],
  group: [commaText, 'grouping.groupName'],
  groupWeight: [COMMON_SETTINGS.groupWeight[0], 'grouping.groupWeight'],
  probability: COMMON_SETTINGS.probability,
  excludeRecursion: [flag, 'advanced.excludeRecursion'],
  preventRecursion: [flag, 'advanced.preventRecursion'],
  delayUntilRecursion: [COMMON_SETTINGS.delayUntilRecursion[0], 'advanced.delayUntilRecursion'],
  ignoreBudget: [flag, 'advanced.ignoreBudget'],
  characterFilter: COMMON_SETTINGS.characterFilter,
  matchCharacterDescription: [flag, 'scanSources.characterDescription'],
  matchCharacterPersonality: [flag, 'scanSources.characterPersonality'],
  matchPersonaDescription: [flag, 'scanSources.userPersona'],
  matchScenario: [flag, 'scanSources.scenario'],
});

const BOOK_GROUPS = new FieldGroups('settings', 'metadata');

const HEADER = new FieldTable({
  name: [text],
  description: [text],
  tags: [keyList, 'metadata.tags'],
  scan_depth: [count, 'settings.globalScanDepth'],
  token_budget: [count, 'settings.tokenBudget'],
  recursive_scanning: [flag, 'settings.globalRecursion'],
});

/** What an entry takes from its book where it states nothing itself. */
const ENTRY_DEFAULTS = new FieldTable({
  caseSensitive: [flag, 'settings.globalCaseSensitive'],
  matchWholeWords: [flag, 'settings.globalMatchWholeWords'],
});

const matchesEntry = (entry: JsonObject) => isObject(entry.triggers) && hasAny(entry.triggers, 'primary');
const ranksOf = ({ priority: ranks }: JsonObject) => ({
  priority: isObject(ranks) ? ranks.priority : undefined,
  order: isObject(ranks) ? ranks.sortOrder : undefined,
});
const countsEntries = ({ settings }: JsonObject) => isObject(settings) && settings.budgetMode === 'entry';

export const roleCall: Format = {
  id: 'rolecall',
  findBook,
  matchesEntry,
  readHeader(header, warn) {
    const { fields, rest } = HEADER.read(ENTRY_DEFAULTS.read(BOOK_GROUPS.flatten(header), warn).rest, warn);
    if (countsEntries(header)) warn(msg`The book's limit on the number of entries is kept but not applied`);
    const budget = countsEntries(header) ? { token_budget: 0 } : {};
    return appliedHeader({ fields: { ...fields, ...budget }, rest: BOOK_GROUPS.nest(rest) });
  },
  entryReader(header, rows = []) {
    const defaults = ENTRY_DEFAULTS.stated(BOOK_GROUPS.flatten(header)).fields;
    const categories = foldersById(header.categories);
    const withPriority = priorityAdder(rows.map(ranksOf));
    return (entry, warn) => withPriority(readEntry(entry, defaults, categories, warn), ranksOf(entry).priority);
  },
  statedFields: (entry, read, current) =>
    statedInHostTerms(FIELDS.stated(GROUPS.flatten(entry)), read, current, read.enabled ? [] : ['enabled']),
  knownFields: {
    entry: {
      // `comment` is the author's private note, and `metadata` sorts the entry into RoleCall's compendium.
      comment: true,
      metadata: true,
      depth: true,
      role: true,
      'triggers.mode': true,
      'triggers.primary': true,
      'triggers.secondary': true,
      'grouping.categoryId': true,
      'advanced.useMemo': true,
      'priority.priority': true,
    },
    book: {
      metadata: true,
      categories: true,
      tree: true,
      'settings.lorebookType': true,
      'settings.budgetMode': true,
      'settings.entryBudget': true,
    },
  },
};

function findBook(document: JsonObject): RawBook | undefined {
  if (typeof document.schemaVersion !== 'string' || !isObject(document.lorebook)) return undefined;
  const { entries, ...header } = document.lorebook;
  if (!Array.isArray(entries)) return undefined;
  return entries.length === 0 || entries.filter(isObject).some(matchesEntry) ? { header, entries } : undefined;
}

function readEntry(
  entry: JsonObject,
  defaults: FieldsInHostTerms,
  categories: ReadonlyMap<unknown, ImportedFolder>,
  warn: Warn,
): PartialEntry {
  const flat = GROUPS.flatten(entry);
  const { fields: stated, rest } = FIELDS.read(flat, warn);
  const fields = { ...defaults, ...stated };
  const key = asKeys(flat['triggers.primary'], fields.key, fields.caseSensitive, warn);
  const optional_filter = asKeys(flat['triggers.secondary'], fields.optional_filter, fields.caseSensitive, warn);
  const category = categories.get(flat['grouping.categoryId']);
  if (category?.isOff) warn(msg`An entry is off because its category is`);
  if (fields.delay) warn(msg`A delay counts from the chat's start here, and in RoleCall from the first match`);
  if (flat['injection.position'] === 'append' || flat['injection.position'] === 'append_bottom')
    warn(msg`A text that RoleCall appends to a message is a message of its own here`);
  if (fields.characterFilter?.tags.length)
    warn(msg`A character filter names RoleCall's tags, so choose SillyTavern's anew`);
  const { probability, unapplied } = readTriggerSettings(flat, fields, warn);
  const read: FieldsInHostTerms = {
    position: { place: 'afterCharacter' },
    ...fields,
    key,
    optional_filter,
    probability,
    selective: optional_filter.length > 0,
    enabled: !category?.isOff && fields.enabled !== false,
    ...(category && { folder: category.path }),
  };
  return entryFromHostTerms({ ...read, ...readConditions(read, warn) }, GROUPS.nest({ ...rest, ...unapplied }));
}

/** A regex with no flags of its own follows the entry's letter case. */
function asKeys(
  triggers: unknown,
  words: readonly string[] | undefined,
  caseSensitive: boolean | undefined,
  warn: Warn,
): string[] {
  return (words ?? []).flatMap((word, index) => {
    const trigger: unknown = Array.isArray(triggers) && triggers[index];
    if (!word.trim()) return [];
    if (!isObject(trigger) || trigger.isRegex !== true) return word;
    const usualFlags = caseSensitive ? '' : 'i';
    const key = regexKey(word, typeof trigger.flags === 'string' && trigger.flags ? trigger.flags : usualFlags);
    if (!key) warn(msg`A regex that is not valid is matched as plain text`);
    return key ?? word;
  });
}

/** A key such as `[messageCount:>=50]` is a condition on the chat, and no text to look for. */
const CONDITION = /^\[(\w+):(.+)\]$/;

function settingsFor(
  condition: string,
  { delay = 0, probability = 100 }: FieldsInHostTerms,
): FieldsInHostTerms | undefined {
  const [, kind, value = ''] = CONDITION.exec(condition) ?? [];
  const [, orEqual, least] = /^>(=?)(\d{1,6})$/.exec(value) ?? [];
  if (kind === 'messageCount' && least) return { delay: Math.max(delay, Number(least) + (orEqual ? 0 : 1)) };
  if (kind === 'randomChance' && /^(\d\d?|100)$/.test(value))
    return { probability: (probability * Number(value)) / 100 };
  const trigger = kind === 'generationType' && TRIGGERS.find((name) => name === value.toLowerCase());
  return trigger ? { triggers: [trigger] } : undefined;
}

/** A condition that is the only key makes a constant entry, and the only secondary key a plain one, with a setting. */
function readConditions(read: FieldsInHostTerms, warn: Warn): FieldsInHostTerms {
  const { key = [], optional_filter: filter = [], selectiveLogic = FILTER_LOGIC.any } = read;
  if (read.constant || ![...key, ...filter].some((one) => CONDITION.test(one))) return {};
  const [only = '', another] = filter.length > 0 ? filter : key;
  const isRequired = filter.length === 0 || selectiveLogic === FILTER_LOGIC.any || selectiveLogic === FILTER_LOGIC.all;
  const settings = another === undefined && isRequired ? settingsFor(only, read) : undefined;
  if (!settings || (filter.length > 0 && key.some((one) => CONDITION.test(one)))) {
    warn(msg`A key that is a condition in RoleCall, such as “[mood:tense]”, is matched as plain text`);
    return {};
  }
  return {
    ...settings,
    ...(filter.length > 0 ? { optional_filter: [], selective: false } : { key: [], constant: true }),
  };
}

/** In advanced mode the keys have the probabilities. One that they all share is the entry's. A constant is not rolled for. */
function readTriggerSettings(flat: JsonObject, { constant, probability = 100 }: FieldsInHostTerms, warn: Warn) {
  if (constant) return { probability: 100 };
  const lists = pick(flat, 'triggers.primary', 'triggers.secondary');
  const chanceOf = (trigger: JsonObject) => COMMON_SETTINGS.probability[0].read(trigger.probability, () => {}) ?? 100;
  const primary = [flat['triggers.primary']].flat().filter(isObject);
  const [chance = probability, another] = flat['triggers.mode'] === 'advanced' ? uniq(primary.map(chanceOf)) : [];
  const hasFrequency = Object.values(lists)
    .flat()
    .filter(isObject)
    .some(({ frequency }) => Number(frequency) > 1);
  if (another !== undefined)
    warn(msg`An entry has one probability, so those of its single keys are kept but not applied`);
  if (hasFrequency) warn(msg`A key's frequency is kept but not applied`);
  return {
    probability: another === undefined ? chance : probability,
    unapplied: another !== undefined || hasFrequency ? lists : {},
  };
}
