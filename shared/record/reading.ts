import type { Candidate } from '../engine/indexed-book';
import { type EntryRef, type Obstacle, sameEntry } from '../engine/verdict';
import type { Message } from '../lore/message';
import { type LoreRecord, type RecordedEntry, readRecord } from './record';

/** By the book's name, which is all that an older record has. */
export const recordedName = ({ world, uid }: Pick<RecordedEntry, 'world' | 'uid'>): string => `${uid} ${world}`;

export function recordedEntry(record: LoreRecord, ref: EntryRef): RecordedEntry | undefined {
  return record.entries.find(({ book, uid }) => book !== undefined && sameEntry({ book, uid }, ref));
}

/** The record of the last reply before this place in the chat. */
export function recordBefore(messages: readonly Message[], index: number): LoreRecord | undefined {
  return readRecord(messages.slice(0, index).findLast(readRecord));
}

/** The entries that one record has and the other lacks. */
export function entriesOnlyIn(record: LoreRecord, other: LoreRecord): RecordedEntry[] {
  const shared = new Set(other.entries.map(recordedName));
  return record.entries.filter((entry) => !shared.has(recordedName(entry)));
}

/** The entries whose texts led to this one, from the one that the chat fired down to itself. */
export function recursionChain(record: LoreRecord, entry: RecordedEntry): RecordedEntry[] {
  const chain = [entry];
  for (;;) {
    const cause = chain[0]?.cause;
    const origin = cause?.reason === 'key' ? cause.seen.origin : undefined;
    const parent = origin?.in === 'entry' ? recordedEntry(record, origin) : undefined;
    if (!parent || chain.includes(parent)) return chain;
    chain.unshift(parent);
  }
}

/** For an entry that would be put forward and is not among a record's misses: what the record shows stopped it. */
export function laterObstacle(
  { entry, book }: Candidate,
  injected: readonly Candidate[],
  record: LoreRecord,
): Obstacle | undefined {
  const groupsOf = (names: string) => names.split(',').flatMap((name) => name.trim() || []);
  const groups = groupsOf(entry.group);
  for (const rival of injected) {
    const group = groupsOf(rival.entry.group).find((name) => groups.includes(name));
    if (group === undefined || rival.book.label.settings.rules !== book.label.settings.rules) continue;
    const winner = { book: rival.book.label.id, uid: rival.entry.uid };
    return { reason: 'lost-group', group, winner, by: winningRule(rival, entry, recordedEntry(record, winner)) };
  }

  const { detail } = record;
  const own = detail?.books.find((budget) => budget.book === book.label.id);
  const ended = book.label.settings.rules === 'sillytavern' && detail?.books.some(({ cut }) => cut > 0);
  if (detail && !entry.ignoreBudget && (ended || own?.cut)) {
    const limit = Math.min(own?.limit ?? Infinity, detail.budget);
    return { reason: 'over-budget', budget: limit < detail.budget ? 'book' : 'shared', limit };
  }
  return entry.useProbability && entry.probability < 100
    ? { reason: 'lost-roll', chance: entry.probability }
    : undefined;
}

/** SillyTavern's own scan does not say how a group was won, but the entries mostly do. */
function winningRule(winner: Candidate, loser: Candidate['entry'], recorded: RecordedEntry | undefined) {
  if (recorded?.group) return recorded.group.by;
  if (recorded?.cause?.reason === 'sticky') return 'sticky';
  if (winner.entry.groupOverride) return 'priority';
  return loser.useGroupScoring ? 'score' : 'roll';
}
