// AI Dungeon's story cards and its older world info: a bare list, or the list inside a scenario or an adventure.

import { pick } from 'lodash-es';
import { msg } from '../../errors/message';
import { isObject, type JsonObject } from '../../lore/json-object';
import { type Format, hasAny, type PartialEntry } from '../format';
import type { Warn } from '../import-warnings';
import { FieldTable } from '../mapping/field-table';
import { keyText, text } from '../mapping/value-readers';

const FIELDS = new FieldTable({
  key: [keyText, 'keys'],
  title_memo: [text, 'title', 'name'],
  content: [text, 'value', 'entry'],
  folder: [text, 'type'],
});

export const aiDungeon: Format = {
  id: 'aidungeon',
  findBook(document) {
    const entries = [document.storyCards, document.worldInfo, document.worldEntries].find(Array.isArray);
    // Scripts wrap other programs' entries under the same names. A story card never has `content`.
    if (!entries || hasAny(document, 'entries') || entries.filter(isObject).some((entry) => hasAny(entry, 'content')))
      return undefined;
    return { header: { name: document.title ?? '' }, entries };
  },
  matchesEntry: (entry) => hasAny(entry, 'keys') && hasAny(entry, 'value', 'entry') && !hasAny(entry, 'content'),
  entryReader: () => readEntry,
  statedFields: (entry, read) => pick(read, FIELDS.stated(entry).names),
  knownFields: {
    // A card's notes are never sent to the model. The others serve the character creator and the older editor.
    entry: { description: true, useForCharacterCreation: true, hidden: true, isSelected: true, tags: true },
  },
};

/**
 * A trigger matches inside words, in any case, and only in the story. A space at its edge counts, which is how authors
 * keep “elf” out of “shelf”. Keys lose such spaces here, so that entry matches whole words instead.
 */
function readEntry(entry: JsonObject, warn: Warn): PartialEntry {
  const { fields, rest } = FIELDS.read(entry, warn);
  const hasEdgeSpace = typeof entry.keys === 'string' && /^ | $|, | ,/.test(entry.keys);
  if (hasEdgeSpace)
    warn(
      msg`Where a trigger has a space at its edge, all of that entry's keys match whole words only, so “wyrm” misses “wyrms”`,
    );
  return { ...fields, caseSensitive: false, matchWholeWords: hasEdgeSpace, excludeRecursion: true, foreign: rest };
}
