// Marinara Engine's lorebook export.
import { max, min, omit, sumBy } from 'lodash-es';
import { MAX_SCAN_DEPTH } from '../../engine/keys/scan-text';
import { msg } from '../../errors/message';
import { FILTER_LOGIC, type FilterLogic, type MatchingSource } from '../../lore/entry';
import { isObject, type JsonObject } from '../../lore/json-object';
import { type Format, harmless, hasAny, type KnownFields, type PartialEntry, type RawBook } from '../format';
import type { Warn } from '../import-warnings';
import { priorityAdder, reverserOf, withDecorator } from '../mapping/added-decorators';
import { appliedHeader } from '../mapping/applied-header';
import { COMMON_SETTINGS, insertionDepth, type LoosePosition, role } from '../mapping/entry-readers';
import { FieldTable } from '../mapping/field-table';
import { foldersById, type ImportedFolder } from '../mapping/folders';
import { entryFromHostTerms, statedInHostTerms } from '../mapping/host-terms';
import { regexKey } from '../mapping/regex-key';
import { choice, count, flag, identifier, keyList, number, text, type ValueReader } from '../mapping/value-readers';

const position: ValueReader<LoosePosition> = {
  expects: msg`a position`,
  read(value, warn) {
    const code = identifier.read(value, warn);
    if (code === undefined) return undefined;
    return { place: ({ 0: 'beforeCharacter', 1: 'afterCharacter', 7: 'outlet' } as const)[code] ?? 'depth' };
  },
};

/** 0 is the whole chat. */
const scanDepth: ValueReader<number> = {
  expects: count.expects,
  read: (value, warn) => (value === 0 ? MAX_SCAN_DEPTH : count.read(value, warn)),
};

const logic = choice<FilterLogic>(msg`a filter logic`, [], {
  or: FILTER_LOGIC.any,
  and: FILTER_LOGIC.all,
  and_all: FILTER_LOGIC.all,
  not: FILTER_LOGIC.none,
  not_all: FILTER_LOGIC.notAll,
});

const SOURCES = new Map<string, MatchingSource>([
  ['character_description', 'description'],
  ['character_personality', 'personality'],
  ['character_scenario', 'scenario'],
  ['persona_description', 'persona'],
]);

const FIELDS = new FieldTable({
  ...omit(COMMON_SETTINGS, 'triggers', 'characterFilter'),
  title_memo: [text, 'name'],
  content: [text],
  key: [keyList, 'keys'],
  optional_filter: [keyList, 'secondaryKeys'],
  enabled: [flag],
  constant: [flag],
  selective: [flag],
  selectiveLogic: [logic],
  useRegex: [flag],
  scanDepth: [scanDepth],
  sources: [keyList, 'additionalMatchingSources'],
  position: [position],
  depth: [insertionDepth],
  role: [role],
  insertion_order: [number, 'order'],
  locked: [flag],
  tag: [text],
});

const HEADER = new FieldTable({
  name: [text],
  description: [text],
  tags: [keyList],
  scan_depth: [scanDepth, 'scanDepth'],
  token_budget: [count, 'tokenBudget'],
  recursive_scanning: [flag, 'recursiveScanning'],
  recursion_limit: [count, 'maxRecursionDepth'],
});

/** A filter is two fields. Its list is named in the report, unless its mode switches it off. */
const filter = (list: string, mode: string): KnownFields => ({
  [mode]: true,
  [list]: (_, entry) => (entry[mode] ?? 'any') === 'any',
});

export const marinara: Format = {
  id: 'marinara',
  findBook,
  matchesEntry: (entry) => hasAny(entry, 'lorebookId') && hasAny(entry, 'keys') && isLogicWord(entry.selectiveLogic),
  readHeader: (header, warn) => appliedHeader(HEADER.read(header, warn)),
  entryReader(header, rows = []) {
    const folders = foldersById(header.folders);
    const isOldFile = typeof header.exportedAt === 'string' && header.exportedAt < AND_CHANGED_ON;
    const withRank = budgetRanker(header, rows);
    return (entry, warn) => withRank(readEntry(entry, folders.get(entry.folderId), isOldFile, warn));
  },
  statedFields(entry, read, current) {
    const stated = FIELDS.stated(entry);
    const sources = stated.names.includes('sources') ? (['additional_matching_sources'] as const) : [];
    return statedInHostTerms(stated, read, current, read.enabled ? sources : [...sources, 'enabled']);
  },
  knownFields: {
    entry: {
      ...harmless('lorebookId', 'folderId', 'description', 'relationships', 'dynamicState', 'depth', 'role'),
      ...harmless('excludeFromVectorization', 'embeddingSpaceId', 'sourceAgentId', 'sourceMessageRefs'),
      ...filter('characterFilterIds', 'characterFilterMode'),
      ...filter('characterTagFilters', 'characterTagFilterMode'),
      ...filter('generationTriggerFilters', 'generationTriggerFilterMode'),
      decisionMode: true,
      decisionStatement: (_, { decisionMode = 'off' }) => decisionMode === 'off',
    },
    book: {
      ...harmless('exportedAt', 'folders', 'category', 'imagePath', 'enabled', 'hiddenFromLibrary', 'entryCount'),
      // Which chats have the book is chosen anew in each library.
      ...harmless('characterId', 'characterIds', 'personaId', 'personaIds', 'chatId', 'isGlobal', 'scope'),
      ...harmless('excludeFromVectorization', 'vectorQueryDepth', 'vectorScoreThreshold', 'vectorMaxResults'),
      ...harmless('vectorIncludeAssistant', 'generatedBy', 'sourceAgentId'),
      entryLimit: (limit) => Number(limit) >= 100,
    },
  },
};

const isLogicWord = (value: unknown) => typeof value === 'string' && logic.read(value, () => {}) !== undefined;

/** Some versions put the book's fields straight into `data`, and its entries and folders beside it. */
function findBook(document: JsonObject): RawBook | undefined {
  const { type, data, exportedAt = null } = document;
  if (type !== 'marinara_lorebook' || !isObject(data)) return undefined;
  const { entries = document.entries, folders = document.folders ?? [], lorebook, ...others } = data;
  return { header: { ...others, ...(isObject(lorebook) && lorebook), folders, exportedAt }, entries };
}

const USUAL_BUDGET = 2048;
const USUAL_ORDER = 100;

/**
 * Marinara gives the budget to constant entries first, and then to the lowest order. Returns a function that gives an
 * entry that rank. A book with fewer characters than its budget has tokens loses no entry, so its texts stay plain.
 */
function budgetRanker(header: JsonObject, rows: readonly JsonObject[]): (entry: PartialEntry) => PartialEntry {
  const entries = rows.map((row) => FIELDS.stated(row).fields);
  const budget = HEADER.stated(header).fields.token_budget || USUAL_BUDGET;
  if (sumBy(entries, ({ content = '' }) => content.length) <= budget) return (entry) => entry;
  const orders = entries.map(({ insertion_order = USUAL_ORDER }) => insertion_order);
  const reversed = reverserOf(orders);
  const constantsLead = (max(orders) ?? 0) - (min(orders) ?? 0) + 1;
  const priorityOf = ({
    constant,
    insertion_order = USUAL_ORDER,
  }: Pick<PartialEntry, 'constant' | 'insertion_order'>) => reversed(insertion_order) + (constant ? constantsLead : 0);
  const withPriority = priorityAdder(entries.map((entry, at) => ({ priority: priorityOf(entry), order: orders[at] })));
  return (entry) => withPriority(entry, priorityOf(entry));
}

/** `and` needed every secondary key until Marinara added `and_all`. Since then it needs one. */
const AND_CHANGED_ON = '2026-06-22';

function readLogic(entry: JsonObject, read: PartialEntry, isOldFile: boolean, warn: Warn): PartialEntry {
  if (entry.selectiveLogic !== 'and') return {};
  // Entries of the older versions have no `excludeRecursion`, whenever they are exported.
  const needsAll = isOldFile || !hasAny(entry, 'excludeRecursion');
  if (read.selective && Number(read.optional_filter?.length) > 1) {
    warn(
      needsAll
        ? msg`The logic “and” needs every secondary key, as in Marinara Engine until June 2026`
        : msg`The logic “and” needs one secondary key, as in Marinara Engine since June 2026`,
    );
  }
  return { selectiveLogic: needsAll ? FILTER_LOGIC.all : FILTER_LOGIC.any };
}

function readEntry(
  entry: JsonObject,
  folder: ImportedFolder | undefined,
  isOldFile: boolean,
  warn: Warn,
): PartialEntry {
  // An embedding is a thousand numbers that mean something to one model only.
  const { embedding, ...others } = entry;
  const { fields, rest } = FIELDS.read(others, warn);
  const { useRegex, sources = [], tag, ...stated } = fields;
  const asKeys = (keys: readonly string[] = []) =>
    keys.filter((key) => key.trim()).map((key) => (useRegex ? asPattern(key, stated.caseSensitive, warn) : key));
  const [key, optional_filter] = [asKeys(stated.key), asKeys(stated.optional_filter)];
  const unknownSources = sources.filter((source) => !SOURCES.has(source));
  const isOnce = rest.ephemeral === 1;
  if (folder?.isOff) warn(msg`An entry is off because its folder is`);
  const read = entryFromHostTerms(
    {
      ...stated,
      key,
      optional_filter,
      enabled: !folder?.isOff && stated.enabled !== false,
      // Marinara finds an entry by meaning only if it has no keys.
      vectorized: key.length === 0 && !stated.constant && Boolean(embedding) && !entry.excludeFromVectorization,
      ...(folder && { folder: folder.path }),
      ...(tag?.trim() && { tags: [tag.trim()] }),
    },
    {
      ...(isOnce ? omit(rest, 'ephemeral') : rest),
      ...(unknownSources.length > 0 && { additionalMatchingSources: unknownSources }),
    },
  );
  const additional_matching_sources = [...new Set(sources.flatMap((source) => SOURCES.get(source) ?? []))];
  const whole = { ...read, ...readLogic(entry, read, isOldFile, warn), additional_matching_sources };
  return isOnce ? withDecorator(whole, 'dont_activate_after_match') : whole;
}

function asPattern(source: string, caseSensitive: boolean | undefined, warn: Warn): string {
  const key = regexKey(source, caseSensitive ? '' : 'i');
  if (!key) warn(msg`A regex that is not valid is matched as plain text, as in Marinara Engine`);
  return key ?? source;
}
