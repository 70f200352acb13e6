import type { Message, MessageExtra } from '../lore/message';

/**
 * An anchor is an id for one swipe of one message: its record's id, or else a "stamp" kept under this key of `extra`.
 */
const STAMP = 'roleforgeAnchor';

function recordId(extra: MessageExtra | undefined): unknown {
  return (extra?.roleforge as { id?: unknown } | undefined)?.id;
}

function stamp(extra: MessageExtra | undefined): unknown {
  return extra?.[STAMP];
}

/** A new swipe starts with a copy of the last one's `extra`, so an id belongs to the first swipe that has it. */
function ownId(message: Message, read: (extra: MessageExtra | undefined) => unknown): string | undefined {
  const id = read(message.extra);
  if (typeof id !== 'string') return undefined;
  for (let swipe = 0; swipe < (message.swipe_id ?? 0); swipe++) {
    if (read(message.swipe_info?.[swipe]?.extra) === id) return undefined;
  }
  return id;
}

/** Calls back with the anchors of each message's current swipe, oldest first. A swipe may have a stamp and a record. */
export function forEachAnchor(
  messages: readonly Message[],
  callback: (anchor: string, messageId: number) => void,
): void {
  messages.forEach((message, messageId) => {
    const stamped = ownId(message, stamp);
    const recorded = ownId(message, recordId);
    if (stamped !== undefined) callback(stamped, messageId);
    if (recorded !== undefined) callback(recorded, messageId);
  });
}

/** Each anchor with its message's id, in story order. */
export function anchorsIn(messages: readonly Message[]): Map<string, number> {
  const anchors = new Map<string, number>();
  forEachAnchor(messages, (anchor, messageId) => anchors.set(anchor, messageId));
  return anchors;
}

/** The anchors of every swipe, shown or not, with their messages' ids. */
export function anchorsOfAllSwipes(messages: readonly Message[]): Map<string, number> {
  const anchors = new Map<string, number>();
  messages.forEach(({ swipe_info }, messageId) => {
    for (const id of swipe_info?.flatMap((swipe) => [stamp(swipe?.extra), recordId(swipe?.extra)]) ?? []) {
      if (typeof id === 'string') anchors.set(id, messageId);
    }
  });
  return anchors;
}

export function anchorOf(message: Message): string | undefined {
  return ownId(message, recordId) ?? ownId(message, stamp);
}

/** Gives an anchor to a message that has none, such as a greeting. The chat must then be saved. */
export function stampAnchor(message: Message, anchor: string): void {
  message.extra = Object.assign(message.extra ?? {}, { [STAMP]: anchor });
  const swipe = message.swipe_info?.[message.swipe_id ?? 0];
  if (swipe) swipe.extra = { ...swipe.extra, [STAMP]: anchor };
}

/** Removes a stamp that a new swipe copied. It would look like the swipe's own once the earlier swipe was deleted. */
export function dropInheritedStamp(message: Message): void {
  if (ownId(message, stamp) !== undefined) return;
  delete message.extra?.[STAMP];
  delete message.swipe_info?.[message.swipe_id ?? 0]?.extra?.[STAMP];
}
