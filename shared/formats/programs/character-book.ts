// The lorebook of the Character Card V2 and V3 specifications: in a card, on its own, or wrapped as `lorebook_v3`.
import { intersection, mapValues, omit, pick, snakeCase } from 'lodash-es';
import { msg } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import type { Behaviour, Entry, EntryFields } from '../../lore/entry';
import { isObject, type JsonObject } from '../../lore/json-object';
import { type BookHeader, type Format, hasAny, type PartialEntry, type RawBook, rawBook } from '../format';
import { quoted, type Warn } from '../import-warnings';
import { priorityAdder } from '../mapping/added-decorators';
import { appliedHeader } from '../mapping/applied-header';
import { HEADER_FIELDS, readHeader, SCAN_SETTINGS } from '../mapping/book-header';
import { position } from '../mapping/entry-readers';
import { type FieldSpec, FieldTable, restoreForeign } from '../mapping/field-table';
import {
  entryFromNative,
  LOOSE_SETTINGS,
  NATIVE_SETTINGS,
  type NativeSettings,
  objectKeyOrder,
  statedSettings,
} from '../mapping/native-settings';
import { withRegexFlag } from '../mapping/regex-flag';
import { flag, identifier, keyList, number, record, text } from '../mapping/value-readers';
import {
  hasRisuFields,
  KNOWN_RISU_FIELDS,
  readRisuHeader,
  risuCardReader,
  statedRisuFields,
  withRisuMark,
} from './risuai/card';
import { isNoFolder } from './risuai/home-entry';

const SPEC_FIELDS = new FieldTable({
  uid: [identifier, 'id', 'uid'],
  key: [keyList, 'keys', 'key', 'keywords'],
  optional_filter: [keyList, 'secondary_keys', 'keysecondary'],
  title_memo: [text, 'comment', 'title'],
  content: [text],
  enabled: [flag, 'enabled', '!disable', 'enable', '!disabled'],
  constant: [flag],
  selective: [flag],
  insertion_order: [number, 'insertion_order', 'order'],
  position: [position],
  extensions: [record],
});

/** SillyTavern keeps its settings in an entry's `extensions`, all but two in snake case. It keeps no character filter. */
export const EXTENSION_NAMES: Readonly<Record<string, string>> = mapValues(NATIVE_SETTINGS, (_, name) => {
  if (name === 'characterFilter') return 'roleforge_character_filter';
  return name === 'useProbability' || name === 'selectiveLogic' ? name : snakeCase(name);
});

const EXTENSION_FIELDS = new FieldTable(
  mapValues(NATIVE_SETTINGS, ([reader], name) => [
    reader,
    EXTENSION_NAMES[name],
  ]) as unknown as FieldSpec<NativeSettings>,
  'exact',
);

export const isEmptyObject = (value: unknown) => isObject(value) && Object.keys(value).length === 0;
const sortKey = (entry: JsonObject, index: number) => objectKeyOrder(entry.id ?? index);

export const characterBook: Format = {
  id: 'character_book',
  matchesEntry: (entry) => hasAny(entry, 'keys') && hasAny(entry, 'content'),
  isEntry: (entry) => isWrittenByHost(entry) || isNoFolder(entry),
  readHeader: readHomeHeader,
  entryReader: (header, rows) => homeReader(header, rows, () => true),
  knownFields: { ...KNOWN_RISU_FIELDS, entry: { ...KNOWN_RISU_FIELDS.entry, priority: true } },
  statedFields: (entry, read, current) => statedFields(entry, read, current, true),
  sortKey,
};

export const lorebookV3: Format = {
  ...characterBook,
  id: 'lorebook_v3',
  matchesEntry: undefined,
  findBook: ({ spec, spec_version: _version, data, ...topLevel }) =>
    spec === 'lorebook_v3' && isObject(data) ? withoutEmptyExtensions({ ...topLevel, ...data }) : undefined,
};

/** In an entry that SillyTavern has written, settings beside the keys are left from before and no longer count. */
export const characterCard: Format = {
  ...characterBook,
  id: 'character_card',
  matchesEntry: undefined,
  findBook: findBookInCard,
  entryReader: (header, rows) => homeReader(header, rows, (entry) => !isWrittenByHost(entry)),
  statedFields: (entry, read, current) => statedFields(entry, read, current, !isWrittenByHost(entry)),
  asSillyTavern: {
    readHeader,
    entryReader: () => readAsHost,
    statedFields: (entry, read, current) => statedFields(entry, read, current, false),
  },
};

function findBookInCard(document: JsonObject): RawBook | undefined {
  if (hasAny(document, 'entries')) return undefined;
  const card = isObject(document.data) ? document.data : document;
  const book = [card.character_book, document.character_book].find(isObject);
  const name = typeof card.name === 'string' ? card.name : '';
  if (book)
    return withoutEmptyExtensions({ ...withRisuMark(book, card), name: book.name || (name && `${name}'s Lorebook`) });
  const isCard =
    (typeof document.spec === 'string' && document.spec.startsWith('chara_card')) || hasAny(card, 'first_mes');
  if (!isCard) return undefined;
  throw new Refusal(
    'unreadable',
    name
      ? msg`The file is a character card for ${quoted(name)} that holds no lorebook.`
      : msg`The file is a character card that holds no lorebook.`,
  );
}

/** The specification requires `extensions`, so an empty one is not kept as an unknown field. */
function withoutEmptyExtensions(book: JsonObject): RawBook {
  const { extensions, ...others } = book;
  return rawBook(isEmptyObject(extensions) ? others : book);
}

/** RisuAI keeps the `extensions` of a card that it imports, but writes no `id`. RoleForge writes as SillyTavern does. */
export function isWrittenByHost(entry: JsonObject): boolean {
  const { extensions } = entry;
  if (!isObject(extensions)) return false;
  const hasHostFields =
    hasAny(extensions, 'display_index', 'exclude_recursion') || typeof extensions.position === 'number';
  return hasHostFields && (hasAny(entry, 'id') || !hasRisuFields(entry));
}

function behaviourOf(entry: JsonObject, header: JsonObject): Behaviour {
  if (isWrittenByHost(entry)) return 'sillytavern';
  return hasRisuFields(entry) || hasRisuFields(header) ? 'risuai' : 'v3';
}

/** An export by RoleForge lists under this name the settings that were in force. The others were dormant. */
export const APPLIED_SETTINGS_KEY = 'applied_settings';

function readExportedHeader({ [APPLIED_SETTINGS_KEY]: names, ...header }: JsonObject, warn: Warn): BookHeader {
  const applied = intersection(Object.keys(SCAN_SETTINGS), [names].flat() as string[]);
  const read = readHeader(omit(header, applied), warn);
  return { ...read, settings: { ...read.settings, ...HEADER_FIELDS.read(pick(header, applied), warn).fields } };
}

/** SillyTavern ignores a book's settings, so those of a book that it wrote stay dormant. */
function readHomeHeader(header: JsonObject, warn: Warn, rows: readonly JsonObject[] = []): BookHeader {
  if (Array.isArray(header[APPLIED_SETTINGS_KEY])) return readExportedHeader(header, warn);
  if (rows.some((entry) => behaviourOf(entry, header) === 'risuai')) return readRisuHeader(header, warn);
  if (rows.length === 0 || rows.some(isWrittenByHost)) return readHeader(header, warn);
  const { fields, rest } = HEADER_FIELDS.read(header, warn);
  // Editors write 0 for a scan depth that the author left empty.
  const { scan_depth, ...others } = fields;
  return appliedHeader({ fields: scan_depth ? fields : others, rest: restoreForeign(rest) });
}

/** Returns a function that reads an entry as the program that wrote it does. */
function homeReader(header: JsonObject, rows: readonly JsonObject[] = [], isLoose: (entry: JsonObject) => boolean) {
  const asInRisu = risuCardReader(header, rows);
  const withPriority = priorityAdder(rows.map(({ priority, insertion_order: order }) => ({ priority, order })));
  return (entry: JsonObject, warn: Warn, index: number): PartialEntry => {
    const behavesAs = behaviourOf(entry, header);
    const read = readEntry(entry, warn, index, isLoose(entry));
    if (behavesAs === 'risuai') return asInRisu(read, entry, warn);
    if (behavesAs === 'sillytavern') return read;
    return withPriority(
      { ...(entry.use_regex === true ? withRegexFlag(read, warn) : read), behavesAs },
      entry.priority,
    );
  };
}

/** SillyTavern turns an entry off that does not say it is on, and knows one word for a position. */
function readAsHost(entry: JsonObject, warn: Warn, index: number): PartialEntry {
  const position = entry.position === 'before_char' ? entry.position : 'after_char';
  return { ...readEntry({ ...entry, position }, warn, index, false), ...(!entry.enabled && { enabled: false }) };
}

/** With `loose`, settings beside the keys apply too. Those in `extensions` win. */
function readEntry(entry: JsonObject, warn: Warn, index: number, loose: boolean): PartialEntry {
  const spec = SPEC_FIELDS.read(entry, warn);
  const { position = { place: 'afterCharacter' }, extensions = {}, ...core } = spec.fields;
  const extended = EXTENSION_FIELDS.read(extensions, warn);
  const topLevel = loose ? LOOSE_SETTINGS.read(spec.rest, warn) : { fields: {}, rest: spec.rest };
  const settings = { position, useProbability: true, displayIndex: index, ...topLevel.fields, ...extended.fields };
  const title_memo = core.title_memo || (typeof entry.name === 'string' ? entry.name : '');
  // A key's slashes say whether it is a regex, and an export works the flag out again.
  const { use_regex: _, ...rest } = topLevel.rest;
  return entryFromNative({ ...core, title_memo, extensions: restoreForeign(extended.rest) }, settings, rest);
}

function statedFields(entry: JsonObject, read: Entry, current: Entry, loose: boolean): Partial<EntryFields> {
  const spec = SPEC_FIELDS.stated(entry);
  const { position, extensions = {} } = spec.fields;
  const topLevel = LOOSE_SETTINGS.stated(loose ? spec.rest : {});
  const extended = EXTENSION_FIELDS.stated(extensions);
  const settings = {
    names: [...(position ? (['position'] as const) : []), ...topLevel.names, ...extended.names],
    fields: { position, ...topLevel.fields, ...extended.fields },
  };
  const names = [...spec.names, ...(read.title_memo ? ['title_memo'] : []), ...statedRisuFields(entry, read)];
  return Object.assign(pick(read, names), statedSettings(settings, read, current));
}
