// NovelAI's lorebooks of every version, on their own or inside a scenario or a story.

import { pick } from 'lodash-es';
import { type Format, hasAny, type PartialEntry, type RawBook, rawBook } from '../format';
import type { Warn } from '../import-warnings';
import { FieldTable } from '../mapping/field-table';
import { flag, isRecord, type JsonRecord, keyList, number, text } from '../mapping/value-readers';

const FIELDS = new FieldTable({
  key: [keyList, 'keys'],
  title_memo: [text, 'displayName'],
  content: [text, 'text'],
  enabled: [flag],
  constant: [flag, 'forceActivation'],
});

const CONTEXT_FIELDS = new FieldTable({
  budgetPriority: [number],
  prefix: [text],
  suffix: [text],
  insertionPosition: [number],
});

export const novelAi: Format = {
  id: 'novelai',
  findBook,
  matchesEntry: (entry) => hasAny(entry, 'text') && hasAny(entry, 'displayName', 'contextConfig', 'forceActivation'),
  entryReader({ categories }) {
    const all = Array.isArray(categories) ? categories.filter(isRecord) : [];
    const switchedOff = new Set(all.filter(({ id, enabled }) => id && enabled === false).map(({ id }) => id));
    return (entry, warn) => readEntry(entry, switchedOff.has(entry.category), warn);
  },
  statedFields(entry, read) {
    const { names } = CONTEXT_FIELDS.stated(isRecord(entry.contextConfig) ? entry.contextConfig : {});
    return {
      ...pick(read, FIELDS.stated(entry).names),
      ...(names.includes('budgetPriority') && { insertion_order: read.insertion_order }),
      ...(!read.enabled && { enabled: false }),
    };
  },
};

function findBook(document: JsonRecord): RawBook | undefined {
  if (hasAny(document, 'lorebookVersion') && Array.isArray(document.entries)) return rawBook(document);
  const { lorebook } = isRecord(document.content) ? document.content : document;
  if (!isRecord(lorebook) || !hasAny(lorebook, 'lorebookVersion')) return undefined;
  const { title } = isRecord(document.metadata) ? document.metadata : document;
  return rawBook({ name: title ?? '', ...lorebook });
}

function readEntry(entry: JsonRecord, isCategoryOff: boolean, warn: Warn): PartialEntry {
  const { fields, rest } = FIELDS.read(entry, warn);
  const context = CONTEXT_FIELDS.read(isRecord(entry.contextConfig) ? entry.contextConfig : {}, warn).fields;
  if (fields.constant) warn("“Always On” became constant, which SillyTavern's own import leaves out");
  if (isCategoryOff) warn('An entry is off because its category is');
  if (fields.key?.some((key) => key.includes('&') && !key.startsWith('/'))) {
    warn('A key with “&” is matched as it stands, not as several words that must all appear');
  }
  if (context.prefix?.trim() || context.suffix?.trim()) warn('A prefix or suffix is kept but not added to the text');
  if (entry.keyRelative === true || (context.insertionPosition ?? -1) !== -1) {
    warn("NovelAI's placement is kept but not applied: the text goes before the character definitions");
  }
  if (hasPhraseBias(entry.loreBiasGroups)) warn('Phrase biases are kept but not applied');
  if (Array.isArray(entry.advancedConditions) && entry.advancedConditions.length > 0) {
    warn('Advanced conditions are kept but not applied');
  }
  const enabled = !isCategoryOff && fields.enabled !== false;
  return { ...fields, enabled, insertion_order: context.budgetPriority ?? 0, useProbability: true, foreign: rest };
}

function hasPhraseBias(groups: unknown): boolean {
  return (
    Array.isArray(groups) && groups.filter(isRecord).some(({ phrases }) => Array.isArray(phrases) && phrases.length > 0)
  );
}
