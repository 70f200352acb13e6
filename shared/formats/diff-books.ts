import { isEqual } from 'lodash-es';
import type { BookContent } from '../lore/book';
import { type Entry, type EntryFields, newEntry } from '../lore/entry';

interface EntryPair {
  readonly current: Entry;
  readonly incoming: Entry;
  /** The fields that differ. `uid` and `displayIndex` may differ too, and are not listed. */
  readonly fields: readonly (keyof EntryFields)[];
}

/** Which entries of a book and of a newer version of it are the same ones. */
export interface Pairing {
  /** Their uids are the file's, and may be in use in the current book. */
  readonly added: readonly Entry[];
  readonly changed: readonly EntryPair[];
  readonly unchanged: readonly EntryPair[];
  readonly removed: readonly Entry[];
}

/** One inserted entry shifts the uid and the place in the table of all those after it, and changes none of them. */
const FIELDS = Object.keys(newEntry(0)).filter(
  (name) => name !== 'uid' && name !== 'displayIndex',
) as (keyof EntryFields)[];

const uid = (entry: Entry) => String(entry.uid);
const title = (entry: Entry) => entry.title_memo.trim();
const content = (entry: Entry) => entry.content.trim();
const keys = (entry: Entry) => entry.key.join('\n');

/**
 * What makes two entries the same one, surest first. A uid alone comes last: many formats have none and are numbered
 * by place, so one inserted entry shifts all those after it.
 */
const LIKENESSES = [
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
  for (const parts of LIKENESSES) {
    const waiting = groupByLikeness([...unpaired], parts);
    for (const entry of waiting.size > 0 ? incoming.entries : []) {
      const partner = partners.has(entry) ? undefined : waiting.get(likeness(entry, parts))?.pop();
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

/** Empty where a part is: that two entries both lack a title says nothing. */
function likeness(entry: Entry, parts: readonly ((entry: Entry) => string)[]): string {
  const values = parts.map((part) => part(entry));
  return values.includes('') ? '' : values.join('\0');
}

/** Each group is in reverse, so that `pop` gives its first. */
function groupByLikeness(entries: readonly Entry[], parts: readonly ((entry: Entry) => string)[]) {
  const groups = new Map<string, Entry[]>();
  for (const entry of entries.toReversed()) {
    const key = likeness(entry, parts);
    if (key && !groups.get(key)?.push(entry)) groups.set(key, [entry]);
  }
  return groups;
}

function differingFields(current: Entry, incoming: Entry): (keyof EntryFields)[] {
  return FIELDS.filter((field) => !isEqual(current[field], incoming[field]));
}
