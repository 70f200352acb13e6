import { advanceTimers, type Timer } from '../engine/timers';
import { entryKey } from '../engine/verdict';
import type { Trigger } from '../lore/entry';
import { isReply, isScanned, type Message } from '../lore/message';
import { type LoreRecord, readRecord } from './record';

/**
 * The timers for a scan of these messages, derived from their latest record. Timers are stored nowhere else, so
 * removing a reply from the chat also removes the timers that it started.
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
  const deleted = deletedRecordIds(messages, new Set(timers.map(({ startedBy }) => startedBy)));
  return advanceTimers(
    timers.filter(({ startedBy }) => !deleted.has(startedBy)),
    elapsed,
  );
}

function deletedRecordIds(messages: readonly Message[], ids: ReadonlySet<string>): Set<string> {
  const unseen = new Set(ids);
  for (let index = messages.length - 1; index >= 0 && unseen.size > 0; index--) {
    unseen.delete(readRecord(messages[index])?.id ?? '');
  }
  return unseen;
}

/** Prepares timers for the record with this id. `startedBy` is left out where it is that id, to save space. */
export function timersToStore(timers: readonly Timer[], id: string): LoreRecord['timers'] {
  if (timers.length === 0) return undefined;
  return timers.map(({ startedBy, ...timer }) => (startedBy === id ? timer : { ...timer, startedBy }));
}

/** Merges SillyTavern's timers into ours. Where both have one for an entry, the longer wins. */
export function adoptTimers(ours: readonly Timer[], hosts: readonly Timer[]): Timer[] {
  const longest = new Map<string, Timer>();
  for (const timer of [...ours, ...hosts]) {
    const key = `${timer.kind} ${entryKey(timer)} ${timer.group}`;
    if (timer.left > (longest.get(key)?.left ?? -Infinity)) longest.set(key, timer);
  }
  return [...longest.values()];
}
