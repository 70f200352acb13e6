import { noop } from 'lodash-es';
import { writeCardEntry } from '../formats/export/write-character-book';
import type { Format } from '../formats/format';
import { characterCard } from '../formats/programs/character-book';
import { sillyTavern, writeEntry } from '../formats/programs/sillytavern';
import { type Entry, newEntry } from '../lore/entry';
import { readEntryExtension } from '../lore/entry-extension';
import type { JsonObject } from '../lore/json-object';

/** How one entry is spelled in a place where SillyTavern keeps lore. */
export interface EntryForm {
  read(raw: JsonObject, uid: number): Entry;
  write(entry: Entry): JsonObject;
}

function entryForm(format: Format, write: (entry: Entry, isCompact: boolean) => JsonObject): EntryForm {
  const read = format.entryReader({});
  return {
    read(raw, uid) {
      const entry = newEntry(uid, read(raw, noop, uid), 'sillytavern');
      return { ...entry, ...readEntryExtension(entry.extensions) };
    },
    // Through JSON, which drops the fields that are `undefined`.
    write: (entry) => JSON.parse(JSON.stringify(write(entry, false))),
  };
}

export const IN_FILE = entryForm(sillyTavern, writeEntry);
export const IN_CARD = entryForm(characterCard, writeCardEntry);
