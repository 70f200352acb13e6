// The world info of KoboldAI, KoboldAI United and KoboldAI Lite: exported on its own, or inside a saved story.
import { pick } from 'lodash-es';
import { FILTER_LOGIC } from '../../lore/entry';
import { type Format, hasAny, type PartialEntry, type RawBook } from '../format';
import type { Warn } from '../import-warnings';
import { FieldTable } from '../mapping/field-table';
import { flag, identifier, isRecord, type JsonRecord, keyText, numberWithin, text } from '../mapping/value-readers';

const FIELDS = new FieldTable({
  uid: [identifier],
  key: [keyText],
  optional_filter: [keyText, 'keysecondary'],
  title_memo: [text, 'title', 'comment'],
  content: [text],
  enabled: [flag, '!widisabled'],
  constant: [flag],
  selective: [flag],
  probability: [numberWithin(0, 100)],
});

export const koboldAi: Format = {
  id: 'koboldai',
  findBook,
  matchesEntry: (entry) =>
    !hasAny(entry, 'order', 'insertion_order', 'position', 'disable') &&
    hasAny(entry, 'key') &&
    hasAny(entry, 'keyanti', 'widisabled', 'wigroup', 'manual_text', 'folder'),
  entryReader: () => readEntry,
  statedFields(entry, read) {
    const filter = read.optional_filter.length > 0 ? (['optional_filter', 'selectiveLogic'] as const) : [];
    return pick(read, [...FIELDS.stated(entry).names, ...filter]);
  },
};

function findBook(story: JsonRecord): RawBook | undefined {
  const entries = isRecord(story.worldinfo_v2) ? story.worldinfo_v2.entries : story.worldinfo;
  return entries && !hasAny(story, 'entries') ? { header: { name: story.story_name ?? '' }, entries } : undefined;
}

function readEntry(entry: JsonRecord, warn: Warn): PartialEntry {
  const { fields, rest } = FIELDS.read(entry, warn);
  const read = { ...fields, useProbability: fields.probability !== undefined, foreign: rest };
  const antiKeys = (fields.selective && keyText.read(entry.keyanti, warn)) || [];
  if (antiKeys.length === 0) return read;
  if (!fields.optional_filter?.length) return { ...read, optional_filter: antiKeys, selectiveLogic: FILTER_LOGIC.none };
  warn('An entry has one filter, so anti-keys beside secondary keys are kept but not applied');
  return read;
}
