// AI Dungeon's story cards and its older world info: a bare list, or the list inside a scenario or an adventure.

import { pick } from 'lodash-es';
import { type Format, hasAny } from '../format';
import { FieldTable } from '../mapping/field-table';
import { keyText, text } from '../mapping/value-readers';

const FIELDS = new FieldTable({
  key: [keyText, 'keys'],
  title_memo: [text, 'title', 'name'],
  content: [text, 'value', 'entry'],
});

export const aiDungeon: Format = {
  id: 'aidungeon',
  findBook(document) {
    const entries = [document.storyCards, document.worldInfo, document.worldEntries].find(Array.isArray);
    return entries && !hasAny(document, 'entries') ? { header: { name: document.title ?? '' }, entries } : undefined;
  },
  matchesEntry: (entry) => hasAny(entry, 'keys') && hasAny(entry, 'value', 'entry') && !hasAny(entry, 'content'),
  entryReader: () => (entry, warn) => {
    const { fields, rest } = FIELDS.read(entry, warn);
    if (entry.description) warn("A card's notes are kept, but as in AI Dungeon they are not sent to the model");
    return { ...fields, foreign: rest };
  },
  statedFields: (entry, read) => pick(read, FIELDS.stated(entry).names),
};
