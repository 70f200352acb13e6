import { advanceTimers, type Timer } from '../engine/timers';
import { entryKey } from '../engine/verdict';
import type { Trigger } from '../lore/entry';
import { isReply, isScanned, type Message } from '../lore/message';
import { type LoreRecord, readRecord } from './record';

/**
 * The timers for a scan of these messages, derived from their latest record. Nothing else holds them, so whatever
 * takes a reply out of the chat takes its timers too.
 */
export function timersOf(messages: readonly Message[], trigger: Trigger): Timer[] {
  const at = messages.findLastIndex(readRecord);
  const record = readRecord(messages[at]);
  if (!record?.timers) return [];

  const since = messages.slice(at);
  const elapsed = {
    messages: since.filter(isScanned).length - (record.continued ? 1 : 0),
    replies: since.slice(1).filter((message) => isReply(message, 1)).length + (trigger === 'continue' ? 0 : 1),
  };
  const timers = record.timers.map((timer) => ({ ...timer, startedBy: timer.startedBy ?? record.id }));
  const gone = recordsGone(messages, new Set(timers.map(({ startedBy }) => startedBy)));
  return advanceTimers(
    timers.filter(({ startedBy }) => !gone.has(startedBy)),
    elapsed,
  );
}

function recordsGone(messages: readonly Message[], ids: ReadonlySet<string>): Set<string> {
  const unseen = new Set(ids);
  for (let index = messages.length - 1; index >= 0 && unseen.size > 0; index--) {
    unseen.delete(readRecord(messages[index])?.id ?? '');
  }
  return unseen;
}

/** Timers as a record stores them. */
export function timersToStore(timers: readonly Timer[], id: string): LoreRecord['timers'] {
  if (timers.length === 0) return undefined;
  return timers.map(({ startedBy, ...timer }) => (startedBy === id ? timer : { ...timer, startedBy }));
}

/** Adds timers that SillyTavern holds. Where both run for one entry, the longer stands. */
export function adoptTimers(ours: readonly Timer[], hosts: readonly Timer[]): Timer[] {
  const longest = new Map<string, Timer>();
  for (const timer of [...ours, ...hosts]) {
    const key = `${timer.kind} ${entryKey(timer)}`;
    if (timer.left > (longest.get(key)?.left ?? -Infinity)) longest.set(key, timer);
  }
  return [...longest.values()];
}
