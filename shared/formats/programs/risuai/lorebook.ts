// RisuAI's lorebook export, the lorebook of one of its modules, or the bare list of entries.

import { omit, pick } from 'lodash-es';
import { msg } from '../../../errors/message';
import { Refusal } from '../../../errors/refusal';
import { isObject, type JsonObject } from '../../../lore/json-object';
import { FIXED_POSITIONS } from '../../../lore/position';
import {
  type BookHeader,
  type Format,
  harmless,
  hasAny,
  type KnownFields,
  type PartialEntry,
  type RawBook,
} from '../../format';
import type { Warn } from '../../import-warnings';
import { readHeader } from '../../mapping/book-header';
import { FieldTable } from '../../mapping/field-table';
import { flag, keyText, number, numberWithin, text } from '../../mapping/value-readers';
import { homeEntryReader, isNoFolder } from './home-entry';

const COMMON_FIELDS = {
  key: [keyText],
  optional_filter: [keyText, 'secondkey'],
  title_memo: [text, 'comment'],
  content: [text],
  constant: [flag, 'alwaysActive'],
  selective: [flag],
  insertion_order: [number, 'insertorder'],
} as const;

const FIELDS = new FieldTable(COMMON_FIELDS);
const HOST_FIELDS = new FieldTable({ ...COMMON_FIELDS, probability: [numberWithin(0, 100), 'activationPercent'] });

const KNOWN_IN_ENTRY: KnownFields = {
  ...harmless('activationPercent', 'bookVersion', 'folder', 'loreCache', 'mode', 'useRegex'),
  // RisuAI's own spelling. It holds what was left of a card's `extensions`, and RisuAI reads none of it.
  extentions: true,
};

/** A module's scripts, triggers and toggles are not listed, so the report names them. */
const KNOWN_IN_BOOK = harmless('backgroundEmbedding', 'hideIcon', 'lowLevelAccess', 'namespace');

export const risuAi: Format = {
  id: 'risuai',
  findBook,
  matchesEntry: (entry) =>
    hasAny(entry, 'insertorder', 'secondkey', 'alwaysActive') && !hasAny(entry, 'keys', 'keysecondary'),
  isEntry: isNoFolder,
  readHeader: readHomeHeader,
  entryReader,
  statedFields: (entry, read) =>
    pick(read, [...FIELDS.stated(entry).names, ...(hasAny(entry, 'activationPercent') ? ['probability'] : [])]),
  knownFields: { entry: KNOWN_IN_ENTRY, book: KNOWN_IN_BOOK },
  asSillyTavern: {
    readHeader,
    entryReader: () => readAsHost,
    statedFields: (entry, read) => pick(read, HOST_FIELDS.stated(entry).names),
  },
};

function findBook(document: JsonObject): RawBook | undefined {
  const { type, data, ...header } = document;
  if (type === 'risu' && Array.isArray(data)) return { header, entries: data };
  if (type !== 'risuModule') return undefined;
  const { lorebook, ...module } = isObject(header.module) ? header.module : header;
  if (!lorebook) throw new Refusal('unreadable', msg`The file is a RisuAI module that holds no lorebook.`);
  return { header: omit(module, 'assets', 'icon'), entries: lorebook };
}

/** These files have no settings. RisuAI then takes the user's scan depth and budget, and always recurses. */
function readHomeHeader(header: JsonObject, warn: Warn): BookHeader {
  const read = readHeader(header, warn);
  return { ...read, settings: { ...read.settings, recursive_scanning: true } };
}

function entryReader(_: JsonObject, rows: readonly JsonObject[] = []) {
  const atHome = homeEntryReader(rows);
  return (row: JsonObject, warn: Warn): PartialEntry => {
    const { fields, rest } = FIELDS.read(row, warn);
    // RisuAI puts its lorebook after the character's description.
    const read = { ...fields, insertion_position: FIXED_POSITIONS.afterCharacter, useProbability: true, foreign: rest };
    const { activationPercent: percent, bookVersion, useRegex: usesRegex, extentions } = row;
    const caseSensitive = isObject(extentions) && extentions.risu_case_sensitive;
    return atHome(read, row, { percent, bookVersion, usesRegex, caseSensitive }, warn);
  };
}

function readAsHost(row: JsonObject, warn: Warn): PartialEntry {
  const { fields, rest } = HOST_FIELDS.read(row, warn);
  // SillyTavern takes the percentage for the switch as well, so an entry at 0 always fires.
  return { ...fields, useProbability: fields.probability !== 0, foreign: rest };
}
