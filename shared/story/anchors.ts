import type { Message, MessageExtra } from '../lore/message';

/** Where a message without a record keeps its anchor. */
const STAMP = 'roleforgeAnchor';

function recordId(extra: MessageExtra | undefined): unknown {
  return (extra?.roleforge as { id?: unknown } | undefined)?.id;
}

function stamp(extra: MessageExtra | undefined): unknown {
  return extra?.[STAMP];
}

/** A new swipe starts with a copy of the last one's `extra`, so an id belongs to the first swipe that has it. */
function own(message: Message, read: (extra: MessageExtra | undefined) => unknown): string | undefined {
  const id = read(message.extra);
  if (typeof id !== 'string') return undefined;
  for (let swipe = 0; swipe < (message.swipe_id ?? 0); swipe++) {
    if (read(message.swipe_info?.[swipe]?.extra) === id) return undefined;
  }
  return id;
}

/** Visits the anchors of the messages as they are now swiped, oldest first. A message has none, one or both kinds. */
export function forEachAnchor(messages: readonly Message[], visit: (anchor: string, messageId: number) => void): void {
  messages.forEach((message, messageId) => {
    const stamped = own(message, stamp);
    const recorded = own(message, recordId);
    if (stamped !== undefined) visit(stamped, messageId);
    if (recorded !== undefined) visit(recorded, messageId);
  });
}

/** Each anchor with its message's id, in story order. */
export function anchorsIn(messages: readonly Message[]): Map<string, number> {
  const anchors = new Map<string, number>();
  forEachAnchor(messages, (anchor, messageId) => anchors.set(anchor, messageId));
  return anchors;
}

export function anchorOf(message: Message): string | undefined {
  return own(message, recordId) ?? own(message, stamp);
}

/** Gives an anchor to a message that has none, such as a greeting. The chat must then be saved. */
export function stampAnchor(message: Message, anchor: string): void {
  message.extra = Object.assign(message.extra ?? {}, { [STAMP]: anchor });
  const swipe = message.swipe_info?.[message.swipe_id ?? 0];
  if (swipe) swipe.extra = { ...swipe.extra, [STAMP]: anchor };
}

/** An inherited stamp would pass for the swipe's own once the swipe that it came from was deleted. */
export function dropInheritedStamp(message: Message): void {
  if (own(message, stamp) !== undefined) return;
  delete message.extra?.[STAMP];
  delete message.swipe_info?.[message.swipe_id ?? 0]?.extra?.[STAMP];
}
