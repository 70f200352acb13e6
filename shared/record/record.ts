import type { Timer } from '../engine/timers';
import type { Cause, EntryRef, GroupWin, Rejection, Roll, TimerUnit } from '../engine/verdict';
import type { Trigger } from '../lore/entry';
import type { Message, MessageExtra } from '../lore/message';
import type { Strategy } from '../lore/strategy';

export const RECORD_VERSION = 1;

/** Why an entry that was let in still did not reach the model. */
export type Unplaced = 'empty' | 'no-position' | 'no-outlet-name' | 'note-off';

/** What only recent replies keep about an entry. */
export interface EntryDetail {
  /** The book's id. In a cause, a message's `back` counts from the reply, which is 0, hidden messages included. */
  readonly book: string;
  readonly cause: Cause;
  readonly position: string;
  readonly tokens: number;
  /** Set while `tokens` is a guess. */
  readonly estimated?: true;
  /** Tells whether it has been edited since. */
  readonly fingerprint: number;
  readonly stickyUnit?: TimerUnit;
  readonly roll?: Roll;
  readonly group?: GroupWin;
  readonly unplaced?: Unplaced;
}

/** One element of `extra.activeLorebookEntries`. */
export interface RecordedEntry extends Partial<EntryDetail> {
  readonly uid: number;
  /** The book's name. */
  readonly world: string;
  /** The entry's title. */
  readonly comment: string;
  readonly strategy: Strategy;
  /** How much longer it stays: `Infinity` for a constant. */
  readonly stickyCount: number;
}

/** An entry that nearly got in. */
export interface Miss extends EntryRef {
  readonly world: string;
  readonly comment: string;
  readonly obstacle: Rejection;
  readonly fingerprint: number;
}

export interface RecordedAddition {
  readonly kind: string;
  readonly label: string;
  readonly position: string;
  /** An estimate. */
  readonly tokens: number;
}

export interface RecordedBookBudget {
  readonly book: string;
  readonly world: string;
  /** The book's own budget. */
  readonly limit: number | null;
  /** How many of its entries a budget cut, and about how many tokens they come to. */
  readonly cut: number;
  readonly cutTokens: number;
}

/** How the search for vectorized entries by meaning went. */
export type Similarity = 'searched' | 'no-source' | 'failed';

/** What only recent replies keep about the scan. */
export interface ScanDetail {
  /** ISO 8601. */
  readonly at: string;
  readonly engine: 'roleforge' | 'sillytavern';
  readonly trigger: Trigger;
  readonly budget: number;
  readonly books: readonly RecordedBookBudget[];
  readonly misses: readonly Miss[];
  readonly passages: readonly RecordedAddition[];
  /** Absent where no active book has a vectorized entry. */
  readonly similarity?: Similarity;
}

/** `extra.roleforge`. */
export interface RecordHeader {
  /** Unique to one swipe of one reply. A continue keeps it, and a branch copies it. */
  readonly id: string;
  readonly version: number;
  /** How many messages the scan was given. */
  readonly length: number;
  /** The latest scan was a continue, so it was given the reply itself. */
  readonly continued?: true;
  /** All that ran after the scan. One with no `startedBy` was started here. */
  readonly timers?: readonly Timer[];
  readonly detail?: ScanDetail;
}

/** What entered the prompt of one reply. */
export interface LoreRecord extends RecordHeader {
  readonly entries: readonly RecordedEntry[];
}

export function recordIn(extra: MessageExtra | undefined): LoreRecord | undefined {
  const notes = extra?.roleforge as RecordHeader | undefined;
  const entries = extra?.activeLorebookEntries;
  return typeof notes?.id === 'string' && Array.isArray(entries) ? { ...notes, entries } : undefined;
}

/** The record of the swipe that a message shows. */
export function readRecord(message: Message | undefined): LoreRecord | undefined {
  return recordIn(message?.extra);
}

export function putRecord(extra: MessageExtra, { entries, ...notes }: LoreRecord): void {
  extra.activeLorebookEntries = entries;
  extra.roleforge = notes;
}

/** Stores a record on a message and on the swipe that it shows. */
export function writeRecord(message: Message, record: LoreRecord): void {
  message.extra ??= {};
  putRecord(message.extra, record);
  // Without streaming the swipe does not exist yet, and the host copies `extra` into it afterwards.
  const swipe = message.swipe_info?.[message.swipe_id ?? 0];
  if (!swipe) return;
  swipe.extra ??= {};
  putRecord(swipe.extra, record);
}

/** Every place in a message that can hold a record. */
export function extrasOf(message: Message): MessageExtra[] {
  return [message.extra, ...(message.swipe_info ?? []).map((swipe) => swipe?.extra)].filter((extra) => !!extra);
}
