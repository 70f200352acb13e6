import { countBy, isEqual, pick } from 'lodash-es';
import { tooManyEntries } from '../errors/limit-refusals';
import { LIMITS } from '../errors/limits';
import { type MessageValue, msg, type Translatable } from '../errors/message';
import { Refusal } from '../errors/refusal';
import type { BookContent } from '../lore/book';
import { type Entry, type EntryFields, newEntry } from '../lore/entry';
import { ENTRY_EXTENSION_NAMES, readEntryExtension } from '../lore/entry-extension';
import { ownExtension } from '../lore/extension-fields';
import { isObject, type JsonObject } from '../lore/json-object';
import { withFieldsPutBack } from './export/moved-fields';
import { originalFields } from './export/original-fields';
import type { DetectedBook, Format, PartialEntry } from './format';
import { type ImportWarnings, quoted, type Warn } from './import-warnings';
import { readHeader, takeBookExtension } from './mapping/book-header';
import { identifier } from './mapping/value-readers';
import { warnOfIgnoredDecorators } from './report/ignored-decorators';
import { warnOfUnreadBookFields, warnOfUnreadEntryFields } from './report/unread-fields';

interface RawEntry {
  readonly record: JsonObject;
  /** The entry's key if the file's entries are a map, or its index if they are a list. */
  readonly key: string;
  /** The entry's position in the file, from 0. */
  readonly index: number;
  readonly warn: Warn;
  label(): MessageValue;
}

/** What a file says of one of its entries, as opposed to what was filled in. An update takes only this. */
export interface EntrySource {
  /** Whether the uid is the file's own. A position in a list, or a uid that is repeated, identifies nothing. */
  readonly hasUid: boolean;
  /** Whether an export translated the entry for another behaviour. Its fields then make sense only with the file's. */
  readonly statesBehaviour: boolean;
  /** See `Format.statedFields`. */
  statedFields(current: Entry): Partial<EntryFields>;
}

export interface AssembledBook {
  readonly book: BookContent;
  sourceOf(entryIndex: number): EntrySource;
}

/** Runs a format's readers over a detected book. The result has entries with unique uids, in SillyTavern's order. */
export function assembleBook({ format, header, entries }: DetectedBook, warnings: ImportWarnings): AssembledBook {
  const entryAt = new Map<number, Entry>();
  const listed = listEntries(entries, warnings, (index) => entryLabel(entryAt.get(index), index));
  const rows = listed.map(({ record }) => record);
  const details = takeBookExtension((format.readHeader ?? readHeader)(withFieldsPutBack(header), warnings.warn, rows));
  const read = format.entryReader(header, rows);
  const rawEntries = inHostOrder(
    listed.filter(({ record }) => format.isEntry?.(record) ?? true),
    format,
  );
  const readEntries = rawEntries.map((raw) => {
    const fields = read(raw.record, raw.warn, raw.index);
    if (fields.extensions) Object.assign(fields, readEntryExtension(fields.extensions));
    warnOfWrongTypes(fields.extensions, raw.warn);
    const entry = newEntry(fields.uid ?? 0, fields, details.settings.rules);
    const original = originalFields(entry);
    entryAt.set(raw.index, entry);
    return {
      raw,
      fields,
      original,
      statedUid: fields.uid,
      entry: Object.assign(entry, original),
      statedDisplayIndex: fields.displayIndex,
    };
  });
  for (const { entry, raw } of readEntries) warnOfIgnoredDecorators(entry, raw.warn);
  warnOfUnreadBookFields(details.foreign, format.knownFields?.book ?? {}, warnings);
  warnOfUnreadEntryFields(
    readEntries.map(({ raw: { record, label }, entry }) => ({ record, entry, label })),
    format.knownFields?.entry ?? {},
    warnings,
  );
  const uidCounts = countBy(readEntries, 'statedUid');
  // A file leaves these fields out at their defaults. So one that any entry has is stated for all, and any other for none.
  const inUse = ENTRY_EXTENSION_NAMES.filter((name) => readEntries.some(({ fields }) => fields[name] !== undefined));
  function sourceOf(entryIndex: number): EntrySource {
    const { raw, entry, original, statedUid } = readEntries[entryIndex] as ReadEntry;
    return {
      hasUid: statedUid !== undefined && uidCounts[statedUid] === 1,
      statesBehaviour: 'behavesAs' in original,
      statedFields: (current) =>
        Object.assign(format.statedFields(raw.record, entry, current), pick(entry, inUse), original),
    };
  }
  return { book: { ...details, entries: withUniqueUids(readEntries) }, sourceOf };
}

function listEntries(entries: unknown, warnings: ImportWarnings, labelAt: (index: number) => MessageValue): RawEntry[] {
  if (!Array.isArray(entries) && !isObject(entries)) {
    throw new Refusal(
      'unreadable',
      msg`The book's “entries” is ${describeType(entries)}, not a list or a map of entries.`,
    );
  }
  if ((Array.isArray(entries) ? entries : Object.keys(entries)).length > LIMITS.entriesInBook) throw tooManyEntries();
  return Object.entries(entries).flatMap(([key, record], index) => {
    if (record === null) {
      warnings.warn(msg`Empty places (null) among the entries were passed over`);
      return [];
    }
    if (!isObject(record)) {
      throw new Refusal(
        'unreadable',
        msg`Entry number ${index + 1} of the file is ${describeType(record)}, not an object.`,
      );
    }
    const label = () => labelAt(index);
    return { record: withFieldsPutBack(record), key, index, label, warn: warnings.forEntry(label) };
  });
}

function describeType(value: unknown): Translatable {
  if (value === undefined || value === null) return msg`missing`;
  if (Array.isArray(value)) return msg`a list`;
  if (typeof value === 'string') return msg`text`;
  return typeof value === 'number' ? msg`a number` : msg`a boolean`;
}

function entryLabel(entry: Entry | undefined, index: number): MessageValue {
  const name = entry?.title_memo.trim() || entry?.key[0]?.trim();
  return name ? quoted(name) : msg`number ${index + 1}`;
}

function inHostOrder(rawEntries: RawEntry[], { sortKey }: Format): RawEntry[] {
  if (!sortKey) return rawEntries;
  const keyed = rawEntries.map((raw) => ({ raw, sortKey: sortKey(raw.record, raw.index) }));
  return keyed.sort((a, b) => a.sortKey - b.sortKey).map(({ raw }) => raw);
}

/** `extensions` no longer has the fields that could be read. A value at its default, such as `false`, is no mistake. */
function warnOfWrongTypes(extensions: unknown, warn: Warn): void {
  const unread = ownExtension(extensions);
  for (const name of ENTRY_EXTENSION_NAMES) {
    if (!unread?.[name] || isEqual(unread[name], []) || unread[name] === 'sillytavern') continue;
    warn(msg`“extensions.roleforge.${name}” has a value of the wrong type, which is kept but has no effect`);
  }
}

interface ReadEntry {
  readonly raw: RawEntry;
  readonly entry: Entry;
  /** The fields that an export of RoleForge's had translated. */
  readonly original: Partial<EntryFields>;
  readonly statedUid: PartialEntry['uid'];
  readonly statedDisplayIndex: PartialEntry['displayIndex'];
}

/** Of entries that state the same uid, the first keeps it. Any other takes its key or index if free, else a new uid. */
function withUniqueUids(readEntries: readonly ReadEntry[]): Entry[] {
  const taken = new Set(readEntries.map(({ statedUid }) => statedUid));
  const claimed = new Set<number>();
  let nextUid = 0;
  const freeUid = (wanted: number | undefined) => {
    while (taken.has(nextUid)) nextUid++;
    const uid = wanted === undefined || taken.has(wanted) ? nextUid : wanted;
    taken.add(uid);
    return uid;
  };
  return readEntries.map(({ raw, entry, statedUid, statedDisplayIndex }) => {
    const isRepeat = statedUid !== undefined && claimed.has(statedUid);
    if (isRepeat) raw.warn(msg`A repeated uid was replaced with a free one`);
    const uid = statedUid === undefined || isRepeat ? freeUid(identifier.read(raw.key, () => {})) : statedUid;
    claimed.add(uid);
    return { ...entry, uid, displayIndex: statedDisplayIndex ?? uid };
  });
}
