// Chub's cards and lorebooks. Their settings have the names of SillyTavern's World Info, in places where it does not look.
import { omit, pickBy } from 'lodash-es';
import { isObject, type JsonObject } from '../../lore/json-object';
import { type Format, hasAny, type KnownFields } from '../format';
import { priorityAdder } from '../mapping/added-decorators';
import { readHeader } from '../mapping/book-header';
import { NATIVE_SETTINGS } from '../mapping/native-settings';
import { characterCard, EXTENSION_NAMES, isWrittenByHost } from './character-book';
import { hasRisuFields } from './risuai/card';
import { sillyTavern } from './sillytavern';

/** Those that a card's `extensions` would spell in snake case. */
const CAMEL_CASE_NAMES = Object.keys(NATIVE_SETTINGS).filter((name) => EXTENSION_NAMES[name] !== name);

const isFromChub = (entry: unknown): entry is JsonObject =>
  isObject(entry) &&
  isObject(entry.extensions) &&
  hasAny(entry.extensions, 'weight', 'addMemo', ...CAMEL_CASE_NAMES) &&
  !isWrittenByHost(entry) &&
  !hasRisuFields(entry);

/** Moves the named settings out of `extensions`. One that the entry also has beside its keys stays as it is there. */
function withSettingsLifted(entry: JsonObject, names: readonly string[]): JsonObject {
  if (!isFromChub(entry)) return entry;
  const extensions = entry.extensions as JsonObject;
  const lifted = pickBy(extensions, (_, name) => names.includes(name));
  return { ...lifted, ...entry, extensions: omit(extensions, names) };
}

const KNOWN_FIELDS: KnownFields = {
  // The weight repeats the order, for Agnai.
  'extensions.weight': true,
  'extensions.linked': true,
  'extensions.embedded': true,
  priority: true,
};

const asCardEntry = (entry: JsonObject) => withSettingsLifted(entry, CAMEL_CASE_NAMES);

export const chubCard: Format = {
  ...characterCard,
  id: 'chub',
  findBook(document) {
    const book = characterCard.findBook?.(document);
    return Array.isArray(book?.entries) && book.entries.some(isFromChub) ? book : undefined;
  },
  matchesEntry: (entry) => isFromChub(entry) && hasAny(entry, 'keys') && !hasAny(entry, 'key'),
  // On Chub, the scan depth and the budget are settings of the chat.
  readHeader,
  entryReader(header, rows) {
    const read = characterCard.entryReader(header, rows);
    return (entry, warn, index) => read(asCardEntry(entry), warn, index);
  },
  statedFields: (entry, read, current) => characterCard.statedFields(asCardEntry(entry), read, current),
  knownFields: { ...characterCard.knownFields, entry: { ...characterCard.knownFields?.entry, ...KNOWN_FIELDS } },
};

function asWorldInfoEntry(entry: JsonObject): JsonObject {
  const { case_sensitive, ...others } = withSettingsLifted(entry, Object.keys(NATIVE_SETTINGS));
  return {
    ...(case_sensitive !== undefined && { caseSensitive: case_sensitive }),
    ...others,
    ...(!entry.comment && Boolean(entry.name) && { comment: entry.name }),
  };
}

/** A lorebook's download is World Info, with a character book's fields beside SillyTavern's. */
export const chubLorebook: Format = {
  ...sillyTavern,
  id: 'chub',
  // SillyTavern adds `caseSensitive` when it saves the book, which is then one of its own.
  matchesEntry: (entry) =>
    isFromChub(entry) && hasAny(entry, 'key') && hasAny(entry, 'keys') && !hasAny(entry, 'caseSensitive'),
  entryReader(header, rows = []) {
    const read = sillyTavern.entryReader(header);
    const withPriority = priorityAdder(rows.map(({ priority, order }) => ({ priority, order })));
    return (entry, warn, index) => withPriority(read(asWorldInfoEntry(entry), warn, index), entry.priority);
  },
  statedFields: (entry, read, current) => sillyTavern.statedFields(asWorldInfoEntry(entry), read, current),
  knownFields: { entry: KNOWN_FIELDS },
  asSillyTavern: { entryReader: sillyTavern.entryReader, statedFields: sillyTavern.statedFields },
};
