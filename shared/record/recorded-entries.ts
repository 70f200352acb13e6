import { type EntryRef, entryKey } from '../engine/verdict';
import type { Message } from '../lore/message';
import { type LoreRecord, type RecordedEntry, readRecord } from './record';

/** Identifies a recorded entry by uid and book name, since older records have no book id. */
export const recordedName = ({ world, uid }: Pick<RecordedEntry, 'world' | 'uid'>): string => `${uid} ${world}`;

const recordedKey = ({ book = '', uid }: RecordedEntry): string => entryKey({ book, uid });

/** Each record's entries by key. The lore dialog looks up the parent of every entry, and there can be thousands. */
const indexes = new WeakMap<LoreRecord, ReadonlyMap<string, RecordedEntry>>();

export function recordedEntry(record: LoreRecord, ref: EntryRef): RecordedEntry | undefined {
  const index = indexes.get(record) ?? new Map(record.entries.map((entry) => [recordedKey(entry), entry]));
  indexes.set(record, index);
  return index.get(entryKey(ref));
}

/** The record of the last reply before this message index. */
export function recordBefore(messages: readonly Message[], index: number): LoreRecord | undefined {
  return readRecord(messages.slice(0, index).findLast(readRecord));
}

/** The entries that one record has and the other lacks. A book may have been renamed between the two. */
export function entriesOnlyIn(
  record: Pick<LoreRecord, 'entries'>,
  other: Pick<LoreRecord, 'entries'>,
): RecordedEntry[] {
  const knowIds = [...record.entries, ...other.entries].every(({ book }) => book !== undefined);
  const keyOf = knowIds ? recordedKey : recordedName;
  const shared = new Set(other.entries.map(keyOf));
  return record.entries.filter((entry) => !shared.has(keyOf(entry)));
}

/** The chain of entries that triggered this one by recursion, from the one that the chat triggered to itself. */
export function recursionChain(record: LoreRecord, entry: RecordedEntry): RecordedEntry[] {
  const chain = new Set<RecordedEntry>();
  for (let link: RecordedEntry | undefined = entry; link && !chain.has(link); link = parentOf(record, link)) {
    chain.add(link);
  }
  return [...chain].reverse();
}

function parentOf(record: LoreRecord, { cause }: RecordedEntry): RecordedEntry | undefined {
  const origin = cause?.reason === 'key' ? cause.seen.origin : undefined;
  return origin?.in === 'entry' ? recordedEntry(record, origin) : undefined;
}
