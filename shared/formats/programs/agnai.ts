// Agnai's memory books, on their own or inside one of its characters.

import { pick } from 'lodash-es';
import { type Format, hasAny, type PartialEntry, rawBook } from '../format';
import type { Warn } from '../import-warnings';
import { FieldTable } from '../mapping/field-table';
import { flag, isRecord, type JsonRecord, keyList, number, text } from '../mapping/value-readers';

const FIELDS = new FieldTable({
  key: [keyList, 'keywords'],
  title_memo: [text, 'name'],
  content: [text, 'entry'],
  enabled: [flag],
  insertion_order: [number, 'weight'],
});

export const agnai: Format = {
  id: 'agnai',
  findBook(document) {
    const book = isRecord(document.characterBook) ? document.characterBook : document;
    return book.kind === 'memory' && Array.isArray(book.entries) ? rawBook(book) : undefined;
  },
  matchesEntry: (entry) => hasAny(entry, 'keywords') && hasAny(entry, 'entry'),
  entryReader: () => readEntry,
  statedFields: (entry, read) => pick(read, FIELDS.stated(entry).names),
};

function readEntry(entry: JsonRecord, warn: Warn): PartialEntry {
  const { fields, rest } = FIELDS.read(entry, warn);
  if (typeof entry.priority === 'number' && entry.priority !== fields.insertion_order) {
    warn('“priority” is kept but not applied: the weight decides both the order and who gets the budget');
  }
  if (fields.key?.some((key) => /[*?]/.test(key)))
    warn('“*” and “?” in a key are matched as they stand, not as wildcards');
  if (entry.constant === true || entry.selective === true) {
    warn('“constant” and “selective” are kept but not applied, as SillyTavern does not read them in this format');
  }
  return { ...fields, useProbability: true, foreign: rest };
}
