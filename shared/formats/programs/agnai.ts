// Agnai's memory books, on their own or inside one of its characters.

import { pick } from 'lodash-es';
import { patternOf } from '../../engine/keys/pattern';
import { lacksWordEdge, MAX_WILDCARD_KEY_LENGTH, withoutSigns } from '../../engine/keys/wildcards';
import { msg } from '../../errors/message';
import { isObject, type JsonObject } from '../../lore/json-object';
import { FIXED_POSITIONS } from '../../lore/position';
import { type BookHeader, type Format, hasAny, type PartialEntry, rawBook } from '../format';
import type { Warn } from '../import-warnings';
import { readHeader } from '../mapping/book-header';
import { FieldTable } from '../mapping/field-table';
import { flag, keyList, number, text } from '../mapping/value-readers';

const FIELDS = new FieldTable({
  key: [keyList, 'keywords'],
  title_memo: [text, 'name'],
  content: [text, 'entry'],
  enabled: [flag],
  insertion_order: [number, 'weight'],
});

const PRIORITY = new FieldTable({ priority: [number] });

export const agnai: Format = {
  id: 'agnai',
  findBook(document) {
    const book = isObject(document.characterBook) ? document.characterBook : document;
    return book.kind === 'memory' && Array.isArray(book.entries) ? rawBook(book) : undefined;
  },
  matchesEntry: (entry) => hasAny(entry, 'keywords') && hasAny(entry, 'entry'),
  readHeader: readHomeHeader,
  entryReader: () => readAtHome,
  statedFields: (entry, read) => pick(read, FIELDS.stated(entry).names),
  // Agnai only stores `constant`, `selective`, `secondaryKeys` and `position` for cards, so the report names them.
  knownFields: { entry: { priority: true }, book: { kind: true } },
  asSillyTavern: { readHeader, entryReader: () => readCommonFields, knownFields: { book: { kind: true } } },
};

/** Agnai has no recursion, and like SillyTavern it ignores the settings that a book has kept from a card. */
function readHomeHeader(header: JsonObject, warn: Warn): BookHeader {
  const read = readHeader(header, warn);
  return { ...read, settings: { ...read.settings, recursive_scanning: false } };
}

function readCommonFields(entry: JsonObject, warn: Warn): PartialEntry {
  const { fields, rest } = FIELDS.read(entry, warn);
  return { ...fields, useProbability: true, foreign: rest };
}

function readAtHome(entry: JsonObject, warn: Warn): PartialEntry {
  const read = readCommonFields(entry, warn);
  for (const key of read.key ?? []) warnOfKey(key.trim(), warn);
  const { content = '', insertion_order: weight = 100 } = read;
  // The weight is the place in the prompt, and the priority the rank for the budget.
  const { priority = weight } = PRIORITY.read(entry, warn).fields;
  return {
    ...read,
    behavesAs: 'agnai',
    content: priority === weight ? content : `@@priority ${Math.round(priority)}\n${content}`,
    insertion_position: FIXED_POSITIONS.afterCharacter,
  };
}

function warnOfKey(key: string, warn: Warn): void {
  if (patternOf(key)) warn(msg`A key between slashes is matched as a regex, though Agnai has none`);
  else if (key.length > MAX_WILDCARD_KEY_LENGTH) {
    warn(msg`A key of more than ${MAX_WILDCARD_KEY_LENGTH} characters is matched as it is written, with no wildcards`);
  } else if (withoutSigns(key) !== key && !key.includes('{{')) {
    warn(
      msg`As in Agnai, signs such as “.”, “+” and “_” are dropped from a key, so “St. Ives” fires only on “St Ives”`,
    );
  } else if (lacksWordEdge(key)) {
    warn(
      msg`As in Agnai, a key that starts or ends with anything but A to Z or a digit misses that word where it stands alone, until “Whole words” is turned off for its entry`,
    );
  }
}
