// Backyard AI's lore items: in the character file of an archive, or in the export that its pictures carry.
import { omit, pick } from 'lodash-es';
import { msg } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import { isObject, type JsonObject } from '../../lore/json-object';
import { FIXED_POSITIONS } from '../../lore/position';
import { type Format, hasAny, type PartialEntry, type RawBook } from '../format';
import { quoted, type Warn } from '../import-warnings';
import { readHeader } from '../mapping/book-header';
import { FieldTable } from '../mapping/field-table';
import { keyText, text } from '../mapping/value-readers';

const FIELDS = new FieldTable({ key: [keyText], content: [text, 'value'] });

/** Backyard AI looks for keys in this many of the latest messages. */
const SCAN_DEPTH = 4;

export const backyard: Format = {
  id: 'backyard',
  findBook,
  readHeader(header, warn) {
    warn(msg`The text follows the character definitions here, and in Backyard AI stands before the last two messages`);
    warn(msg`Your World Info budget applies here, in place of Backyard AI's 384 tokens`);
    return readHeader(header, warn);
  },
  entryReader: () => (item, warn, index) => ({ ...readItem(item, warn, index), depth: SCAN_DEPTH }),
  statedFields: (item, read) => pick(read, 'insertion_order', ...FIELDS.stated(item).names),
  asSillyTavern: { entryReader: () => readItem },
};

function findBook(document: JsonObject): RawBook | undefined {
  if (hasAny(document, 'entries')) return undefined;
  const character = isObject(document.character) ? document.character : document;
  if (!hasAny(character, 'loreItems') && !hasAny(character, 'aiPersona')) return undefined;
  const name = [character.name, character.aiName, character.displayName, character.aiDisplayName].find(
    (name): name is string => typeof name === 'string' && name.trim() !== '',
  );
  const { loreItems } = character;
  if (Array.isArray(loreItems) && loreItems.length > 0)
    return { header: { name: name ? `${name}'s Lorebook` : '' }, entries: loreItems };
  throw new Refusal(
    'unreadable',
    name
      ? msg`The file is the Backyard AI character ${quoted(name)}, which has no lorebook.`
      : msg`The file is a Backyard AI character that has no lorebook.`,
  );
}

/** Backyard AI's two placeholders have single braces. One that has double braces already is left as it is. */
const withMacros = (text: string) =>
  text.replace(/\{character\}(?!\})/gi, '{{char}}').replace(/\{user\}(?!\})/gi, '{{user}}');

function readItem(item: JsonObject, warn: Warn, index: number): PartialEntry {
  const { fields, rest } = FIELDS.read(item, warn);
  return {
    key: fields.key?.map(withMacros),
    content: withMacros(fields.content ?? ''),
    insertion_order: index,
    insertion_position: FIXED_POSITIONS.afterCharacter,
    // Only pictures have these two: a database id, and the sort key by which the list is already sorted.
    foreign: omit(rest, 'id', 'order'),
  };
}
