// RisuAI's lorebook export, the lorebook of one of its modules, or the bare list of entries.

import { pick } from 'lodash-es';
import { type Format, hasAny, type PartialEntry, type RawBook } from '../format';
import type { Warn } from '../import-warnings';
import { FieldTable } from '../mapping/field-table';
import { flag, isRecord, type JsonRecord, keyText, number, numberWithin, text } from '../mapping/value-readers';

const FIELDS = new FieldTable({
  key: [keyText],
  optional_filter: [keyText, 'secondkey'],
  title_memo: [text, 'comment'],
  content: [text],
  constant: [flag, 'alwaysActive'],
  selective: [flag],
  insertion_order: [number, 'insertorder'],
  probability: [numberWithin(0, 100), 'activationPercent'],
});

export const risuAi: Format = {
  id: 'risuai',
  findBook,
  matchesEntry: (entry) =>
    hasAny(entry, 'insertorder', 'secondkey', 'alwaysActive') && !hasAny(entry, 'keys', 'keysecondary'),
  entryReader: () => readEntry,
  statedFields: (entry, read) => pick(read, FIELDS.stated(entry).names),
};

function findBook(document: JsonRecord): RawBook | undefined {
  const { type, data, ...header } = document;
  if (type === 'risu' && Array.isArray(data)) return { header, entries: data };
  if (type !== 'risuModule') return undefined;
  return { header: { name: document.name ?? '', description: document.description ?? '' }, entries: document.lorebook };
}

function readEntry(entry: JsonRecord, warn: Warn): PartialEntry {
  const { fields, rest } = FIELDS.read(entry, warn);
  if (entry.mode === 'folder') warn('A folder became an entry with no text');
  // RisuAI itself spells the field this way.
  if (isRecord(entry.extentions) && entry.extentions.risu_case_sensitive === true) {
    warn("SillyTavern ignores RisuAI's case setting, so it is kept but not applied");
  }
  return { ...fields, useProbability: true, foreign: rest };
}
