import { sumBy, unionBy } from 'lodash-es';
import type { LoreMover } from '../cache/varying-lore';
import type { Activation } from '../engine/activation';
import { bookLimit } from '../engine/budget/budget-policy';
import { isKeptFirst } from '../engine/budget/constants-first';
import { estimateTokens } from '../engine/budget/token-bounds';
import { type Candidate, refOf } from '../engine/indexed-book';
import { depthOf, depthsByOrder } from '../engine/placement';
import type { ScanResult } from '../engine/scan';
import { leftAfterReply, type Timer } from '../engine/timers';
import { type Cause, entryKey, type Rejection } from '../engine/verdict';
import { type Entry, entryTitle } from '../lore/entry';
import { isScanned, type Message } from '../lore/message';
import { getEntryStrategy } from '../lore/strategy';
import { matchesIn } from './chat-history';
import { timersToStore } from './chat-timers';
import { decoratedDetail } from './decorated-detail';
import { fingerprint, messageMark } from './fingerprint';
import {
  type LoreRecord,
  type Miss,
  RECORD_VERSION,
  type RecordedAddition,
  type RecordedBookBudget,
  type RecordedEntry,
  readRecord,
  type ScanDetail,
  type Unplaced,
} from './record';
import { entriesOnlyIn, recordedEntry } from './recorded-entries';

const NEAREST_MISSES = 8;
const MAX_QUOTE_LENGTH = 80;
/** Which misses a record prefers to keep, least first. Rolls and groups rank highest, as they cannot be recomputed. */
const MISS_PRIORITY: readonly Rejection['reason'][] = [
  'everyday-word',
  'filter',
  'additional-keys',
  'excluded-keys',
  'over-budget',
  'runaway-pattern',
  'lost-group',
  'lost-roll',
];

/** What a record needs to know about a scan, apart from its verdicts. */
export interface ScanMetadata extends Omit<ScanDetail, 'books' | 'misses' | 'passages'> {
  /** The record id for a new reply. A continue keeps the id of its reply. */
  readonly id: string;
  /** The chat that was scanned, hidden messages included. */
  readonly messages: readonly Message[];
  readonly length: number;
  /** Returns an entry in its saved form. A native entry's raw fields can differ from those that the engine read. */
  readonly asSaved: (entry: Entry) => Parameters<typeof getEntryStrategy>[0];
}

/** What became of a scan's entries, and of the additions beside them, once the prompt was built. */
export interface Placement {
  readonly unplaced: ReadonlyMap<Candidate, Unplaced | undefined>;
  readonly passages: readonly RecordedAddition[];
  /** Set if the cache-friendly prompt was on. */
  readonly movedTo?: LoreMover;
}

export function makeRecord(
  scan: Omit<ScanResult, 'runaways'>,
  metadata: ScanMetadata,
  { unplaced, passages, movedTo }: Placement,
): LoreRecord {
  const { id: newId, messages, length, asSaved: _saved, ...detail } = metadata;
  const continued = detail.trigger === 'continue';
  const earlier = continued ? readRecord(messages.at(-1)) : undefined;
  const id = earlier?.id ?? newId;

  const sticky = new Map(scan.timers.filter(({ kind }) => kind === 'sticky').map((timer) => [entryKey(timer), timer]));
  const ranShort = [...scan.rejections.values()].some(({ reason }) => reason === 'over-budget');
  const byOrder = depthsByOrder(scan.activations);
  const holderOf = (one: Activation) =>
    (one.joinedTo && scan.activations.find(({ candidate }) => candidate === one.joinedTo)) || one;
  const entries = scan.activations.map((activation) => {
    const ref = refOf(activation.candidate);
    const entry: RecordedEntry = {
      ...recordEntry(activation, sticky.get(entryKey(ref)), metadata),
      position: movedTo?.(holderOf(activation)) ?? activation.entry.insertion_position,
      ...(ranShort && isKeptFirst(activation.candidate) && { keptFirst: true }),
      ...(byOrder.has(depthOf(activation) ?? -1) && { byOrder: true }),
    };
    // A continued reply was written from several prompts, and an entry that was in any of them reached the model.
    const before = earlier && recordedEntry(earlier, ref);
    const reason = before && !before.unplaced ? undefined : unplaced.get(activation.candidate);
    return reason ? { ...entry, unplaced: reason } : entry;
  });
  const kept = earlier ? entriesOnlyIn(earlier, { entries }) : [];
  const matched = unionBy(earlier?.matched, matchesIn(scan.activations), entryKey);
  return {
    id,
    version: RECORD_VERSION,
    length,
    ...(continued && { continued }),
    timers: timersToStore(scan.timers, id),
    ...(matched.length > 0 && { matched }),
    detail: { ...detail, passages, books: budgetsOf(scan), misses: nearestMisses(scan.rejections) },
    entries: [...kept, ...entries],
  };
}

const titleOf = (entry: Entry): string => entry.title_memo || entryTitle(entry).slice(0, MAX_QUOTE_LENGTH);

function recordEntry(activation: Activation, sticky: Timer | undefined, metadata: ScanMetadata): RecordedEntry {
  const { candidate, entry, text, roll, group } = activation;
  const strategy = getEntryStrategy(metadata.asSaved(entry));
  return {
    uid: entry.uid,
    world: candidate.book.label.name,
    comment: titleOf(entry),
    strategy,
    stickyCount: strategy === 'constant' ? Infinity : sticky ? leftAfterReply(sticky) : 0,
    stickyUnit: sticky?.unit,
    book: candidate.book.label.id,
    ...recordCause(activation.cause, metadata),
    tokens: estimateTokens(text),
    estimated: true,
    fingerprint: fingerprint(candidate.entry),
    roll,
    group,
    ...decoratedDetail(activation),
  };
}

/**
 * Prepares a cause for storage. Only text from messages is quoted, and a message is identified by its distance from the
 * reply, hidden messages included, so that hiding one later does not shift it.
 */
function recordCause(cause: Cause, { messages, trigger }: ScanMetadata): Pick<RecordedEntry, 'cause' | 'seenIn'> {
  if (cause.reason !== 'key') return { cause };
  const { origin, at, words } = cause.seen;
  if (origin?.in !== 'message') return { cause: { ...cause, seen: { origin, at, words: '' } } };
  let scanned = 0;
  const index = messages.findLastIndex((message) => isScanned(message) && scanned++ === origin.back);
  const message = messages[index];
  const back = (trigger === 'continue' ? messages.length - 1 : messages.length) - index;
  return {
    cause: { ...cause, seen: { origin: { in: 'message', back }, at, words: words.slice(0, MAX_QUOTE_LENGTH) } },
    seenIn: message && messageMark(message),
  };
}

function budgetsOf({ activations, rejections }: Pick<ScanResult, 'activations' | 'rejections'>): RecordedBookBudget[] {
  const cut = [...rejections].filter(([, { reason }]) => reason === 'over-budget').map(([candidate]) => candidate);
  const books = new Set([...activations.map(({ candidate }) => candidate), ...cut].map(({ book }) => book));
  return [...books].map((book) => {
    const own = cut.filter((candidate) => candidate.book === book);
    const cutTokens = sumBy(own, ({ body }) => estimateTokens(body));
    return { book: book.label.id, world: book.label.name, limit: bookLimit(book), cut: own.length, cutTokens };
  });
}

function nearestMisses(rejections: ReadonlyMap<Candidate, Rejection>): Miss[] {
  const priorityOf = ({ reason }: Rejection) => MISS_PRIORITY.indexOf(reason);
  return [...rejections]
    .filter(([, { reason }]) => !['no-key-found', 'disabled', 'twin', 'awaits-fragment'].includes(reason))
    .sort(([, a], [, b]) => priorityOf(b) - priorityOf(a))
    .slice(0, NEAREST_MISSES)
    .map(([candidate, rejection]) => ({
      ...refOf(candidate),
      world: candidate.book.label.name,
      comment: titleOf(candidate.entry),
      obstacle: rejection,
      fingerprint: fingerprint(candidate.entry),
    }));
}
