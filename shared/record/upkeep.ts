import type { Message } from '../lore/message';
import { extrasOf, type LoreRecord, putRecord, readRecord, recordIn, writeRecord } from './record';

/** How many of the latest replies keep their detail. A chat file is rewritten whole on every message. */
export const DETAILED_REPLIES = 20;

/** JSON has no `Infinity`, so a constant's count is read back as `null`. */
export function reviveRecords(messages: readonly Message[]): void {
  for (const extra of messages.flatMap(extrasOf)) {
    if (!Array.isArray(extra.activeLorebookEntries)) continue;
    for (const entry of extra.activeLorebookEntries) if (entry?.strategy === 'constant') entry.stickyCount = Infinity;
  }
}

export function withoutDetail({ detail: _, entries, ...notes }: LoreRecord): LoreRecord {
  return {
    ...notes,
    entries: entries.map(({ uid, world, comment, strategy, stickyCount }) => ({
      uid,
      world,
      comment,
      strategy,
      stickyCount,
    })),
  };
}

/** Takes the detail off the replies that have just grown old, in all of their swipes. */
export function trimOldRecords(messages: readonly Message[]): void {
  let newer = 0;
  for (let index = messages.length - 1; index >= 0; index--) {
    const message = messages[index] as Message;
    const shown = readRecord(message);
    if (!shown || ++newer <= DETAILED_REPLIES) continue;
    if (!shown.detail) return;
    for (const extra of extrasOf(message)) {
      const record = recordIn(extra);
      if (record) putRecord(extra, withoutDetail(record));
    }
  }
}

/** Swipes that came of one request share its record, but what is anchored to one must not hold for the others. */
export function giveSwipeItsOwnId(message: Message): void {
  const { swipe_id: shown = 0, swipe_info: swipes = [] } = message;
  const record = recordIn(swipes[shown]?.extra);
  const first = swipes.findIndex((swipe) => recordIn(swipe?.extra)?.id === record?.id);
  if (record && first < shown) writeRecord(message, { ...record, id: `${record.id}.${shown}` });
}
