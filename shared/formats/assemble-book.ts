import { tooManyEntries } from '../errors/limit-refusals';
import { LIMITS } from '../errors/limits';
import { Refusal } from '../errors/refusal';
import type { BookContent } from '../lore/book';
import { type Entry, newEntry } from '../lore/entry';
import type { DetectedBook, Format, PartialEntry } from './format';
import { type ImportWarnings, quoted, type Warn } from './import-warnings';
import { readHeader } from './mapping/book-header';
import { identifier, isRecord, type JsonRecord } from './mapping/value-readers';
import { CORE_FIELDS } from './programs/sillytavern';

interface Listed {
  readonly record: JsonRecord;
  /** Its key in the map, or its place in the list. */
  readonly key: string;
  /** Its place in the file. */
  readonly index: number;
  readonly warn: Warn;
}

/** Makes a book of what a format's readers find, with unique uids and in SillyTavern's order. */
export function assembleBook({ format, header, entries }: DetectedBook, report: ImportWarnings): BookContent {
  const details = (format.readHeader ?? readHeader)(header, report.warn);
  const read = format.entryReader(header);
  const listed = inHostOrder(listEntries(entries, report), format);
  const drafted = listed.map((item) => {
    const draft = read(item.record, item.warn, item.index);
    warnOfDecorators(draft.content ?? '', item.warn);
    return {
      item,
      stated: draft.uid,
      entry: newEntry(draft.uid ?? 0, draft, details.settings.rules),
      placed: draft.displayIndex,
    };
  });
  return { ...details, entries: withUniqueUids(drafted) };
}

function listEntries(entries: unknown, report: ImportWarnings): Listed[] {
  if (!Array.isArray(entries) && !isRecord(entries)) {
    throw new Refusal('unreadable', `The book's “entries” is ${kindOf(entries)}, not a list or a map of entries.`);
  }
  if ((Array.isArray(entries) ? entries : Object.keys(entries)).length > LIMITS.entriesInBook) throw tooManyEntries();
  return Object.entries(entries).flatMap(([key, record], index) => {
    if (record === null) {
      report.warn('Empty places (null) among the entries were passed over');
      return [];
    }
    if (!isRecord(record)) {
      throw new Refusal('unreadable', `Entry number ${index + 1} of the file is ${kindOf(record)}, not an object.`);
    }
    return { record, key, index, warn: report.forEntry(() => nameEntry(record, index)) };
  });
}

function kindOf(value: unknown): string {
  if (value === undefined || value === null) return 'missing';
  if (Array.isArray(value)) return 'a list';
  return typeof value === 'string' ? 'text' : `a ${typeof value}`;
}

function nameEntry(record: JsonRecord, index: number): string {
  const { title_memo, key } = CORE_FIELDS.read(record, () => {}).fields;
  const name = title_memo?.trim() || key?.[0]?.trim();
  return name ? quoted(name) : `number ${index + 1}`;
}

function inHostOrder(listed: Listed[], { sortKey }: Format): Listed[] {
  if (!sortKey) return listed;
  const ranked = listed.map((item) => ({ item, sortKey: sortKey(item.record, item.index) }));
  return ranked.sort((a, b) => a.sortKey - b.sortKey).map(({ item }) => item);
}

function warnOfDecorators(content: string, warn: Warn): void {
  if (!content.startsWith('@@')) return;
  const end = content.search(/\n(?!@@)/);
  if (/^@@(?!@?(?:activate|dont_activate))/m.test(end < 0 ? content : content.slice(0, end))) {
    warn('A decorator line other than @@activate or @@dont_activate stays in the text but has no effect');
  }
}

interface Drafted {
  readonly item: Listed;
  readonly entry: Entry;
  readonly stated: PartialEntry['uid'];
  readonly placed: PartialEntry['displayIndex'];
}

/** The first entry with a uid keeps it. One without a uid of its own takes its key or place, if that is free. */
function withUniqueUids(drafted: readonly Drafted[]): Entry[] {
  const taken = new Set(drafted.map(({ stated }) => stated));
  const claimed = new Set<number>();
  let spare = 0;
  const freeUid = (wanted: number | undefined) => {
    while (taken.has(spare)) spare++;
    const uid = wanted === undefined || taken.has(wanted) ? spare : wanted;
    taken.add(uid);
    return uid;
  };
  return drafted.map(({ item, entry, stated, placed }) => {
    const isRepeat = stated !== undefined && claimed.has(stated);
    if (isRepeat) item.warn('A repeated uid was replaced with a free one');
    const uid = stated === undefined || isRepeat ? freeUid(identifier.read(item.key, () => {})) : stated;
    claimed.add(uid);
    return { ...entry, uid, displayIndex: placed ?? uid };
  });
}
