// The world info of KoboldAI, KoboldAI United and KoboldAI Lite: exported on its own, or inside a saved story.
import { pick } from 'lodash-es';
import { FILTER_LOGIC } from '../../lore/entry';
import { isObject, type JsonObject } from '../../lore/json-object';
import { type Format, harmless, hasAny, type PartialEntry, type RawBook } from '../format';
import type { Warn } from '../import-warnings';
import { withDecorator } from '../mapping/added-decorators';
import { FieldTable } from '../mapping/field-table';
import { flag, identifier, keyText, numberWithin, text } from '../mapping/value-readers';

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

const isOfAnotherProgram = (entry: unknown) =>
  isObject(entry) && hasAny(entry, 'order', 'insertion_order', 'position', 'disable');

export const koboldAi: Format = {
  id: 'koboldai',
  findBook,
  matchesEntry: (entry) =>
    !isOfAnotherProgram(entry) &&
    hasAny(entry, 'key') &&
    // A book that is written by hand may name a folder too, but the first KoboldAI numbers its folders.
    (hasAny(entry, 'keyanti', 'widisabled', 'wigroup', 'manual_text') ||
      (hasAny(entry, 'folder') && typeof entry.folder !== 'string')),
  entryReader: () => readEntry,
  statedFields(entry, read) {
    const filter = read.optional_filter.length > 0 ? (['optional_filter', 'selectiveLogic'] as const) : [];
    return pick(read, [...FIELDS.stated(entry).names, ...filter]);
  },
  knownFields: {
    // KoboldAI United builds `content` from `manual_text` or `wpp`. Anti-keys are applied, and the rest is its editor's.
    entry: harmless(
      'keyanti',
      'manual_text',
      'wpp',
      'use_wpp',
      'folder',
      'num',
      'init',
      'type',
      'object_type',
      'v1_uid',
      'token_length',
      'used_in_game',
    ),
  },
};

function findBook(story: JsonObject): RawBook | undefined {
  const { worldinfo, worldinfo_v2 } = story;
  const list = Array.isArray(worldinfo) && !worldinfo.some(isOfAnotherProgram) ? worldinfo : undefined;
  const entries = isObject(worldinfo_v2) ? worldinfo_v2.entries : list;
  return entries && !hasAny(story, 'entries') ? { header: { name: story.story_name ?? '' }, entries } : undefined;
}

/** A key matches inside words, and only in the story. */
function readEntry(entry: JsonObject, warn: Warn): PartialEntry {
  const { fields, rest } = FIELDS.read(entry, warn);
  const antiKeys = (fields.selective && keyText.read(entry.keyanti, warn)) || [];
  const { wigroup, ...foreign } = rest;
  // United names an entry's folder, and Lite its group. The first version has a number there.
  const folder = [wigroup, entry.folder].find((name) => typeof name === 'string' && name !== '' && name !== 'root');
  const read: PartialEntry = {
    ...fields,
    ...(typeof folder === 'string' && { folder }),
    useProbability: fields.probability !== undefined,
    matchWholeWords: false,
    excludeRecursion: true,
    foreign,
  };
  if (antiKeys.length === 0) return read;
  if (fields.optional_filter?.length) return withDecorator(read, `exclude_keys ${antiKeys.join(',')}`);
  return { ...read, optional_filter: antiKeys, selectiveLogic: FILTER_LOGIC.none };
}
