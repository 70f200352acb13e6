import { isEqual } from 'lodash-es';
import type { BookContent } from '../lore/book';
import { type Entry, type EntryFields, newEntry } from '../lore/entry';

interface EntryPair {
  readonly current: Entry;
  readonly incoming: Entry;
  /** The fields that differ. `uid` and `displayIndex` may differ too, and are not listed. */
  readonly fields: readonly (keyof EntryFields)[];
}

/** The entries of a book, paired with those of a newer version of it. */
export interface Pairing {
  /** Added entries have the file's uids, which may be in use in the current book. */
  readonly added: readonly Entry[];
  readonly changed: readonly EntryPair[];
  readonly unchanged: readonly EntryPair[];
  readonly removed: readonly Entry[];
}

/** `uid` and `displayIndex` are not compared, because inserting one entry shifts them for all entries after it. */
const COMPARED_FIELDS = Object.keys(newEntry(0)).filter(
  (name) => name !== 'uid' && name !== 'displayIndex',
) as (keyof EntryFields)[];

const uid = (entry: Entry) => String(entry.uid);
const title = (entry: Entry) => entry.title_memo.trim();
const content = (entry: Entry) => entry.content.trim();
const keys = (entry: Entry) => entry.key.join('\n');

/**
 * The combinations of fields by which entries are paired, most reliable first. The uid alone comes last: many formats
 * have none and are numbered by position, so one inserted entry shifts all those after it.
 */
const MATCH_RULES = [
  [uid, title, content],
  [title, content],
  [uid, content],
  [uid, title],
  [content],
  [title],
  [uid, keys],
  [keys],
  [uid],
];

/** Compares a book with a newer version of it. Every list is in its own book's order. */
export function diffBooks(current: Pick<BookContent, 'entries'>, incoming: Pick<BookContent, 'entries'>): Pairing {
  const unpaired = new Set(current.entries);
  const partners = new Map<Entry, Entry>();
  for (const parts of MATCH_RULES) {
    const candidates = groupByMatchKey([...unpaired], parts);
    for (const entry of candidates.size > 0 ? incoming.entries : []) {
      const partner = partners.has(entry) ? undefined : candidates.get(matchKey(entry, parts))?.pop();
      if (!partner) continue;
      partners.set(entry, partner);
      unpaired.delete(partner);
    }
  }
  const pairs = incoming.entries.flatMap((entry) => {
    const partner = partners.get(entry);
    return partner ? { current: partner, incoming: entry, fields: differingFields(partner, entry) } : [];
  });
  return {
    added: incoming.entries.filter((entry) => !partners.has(entry)),
    changed: pairs.filter(({ fields }) => fields.length > 0),
    unchanged: pairs.filter(({ fields }) => fields.length === 0),
    removed: [...unpaired],
  };
}

/** The key is empty if any part is, because two entries that both lack a title are no match for that. */
function matchKey(entry: Entry, parts: readonly ((entry: Entry) => string)[]): string {
  const values = parts.map((part) => part(entry));
  return values.includes('') ? '' : values.join('\0');
}

/** Each group is in reverse order, so that `pop` gives its first entry. */
function groupByMatchKey(entries: readonly Entry[], parts: readonly ((entry: Entry) => string)[]) {
  const groups = new Map<string, Entry[]>();
  for (const entry of entries.toReversed()) {
    const key = matchKey(entry, parts);
    if (key && !groups.get(key)?.push(entry)) groups.set(key, [entry]);
  }
  return groups;
}

function differingFields(current: Entry, incoming: Entry): (keyof EntryFields)[] {
  return COMPARED_FIELDS.filter((field) => !isEqual(current[field], incoming[field]));
}
