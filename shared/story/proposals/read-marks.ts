import { isStoryMessage, type Message } from '../../lore/message';
import { checksumOf } from '../../text/checksum';
import { anchorOf, anchorsIn, forEachAnchor } from '../anchors';
import type { ReadMark } from '../story';

export const textChecksum = ({ mes }: Message): number => checksumOf(mes);

/** The mark that says a search has read up to this message, or `undefined` if the message has no anchor. */
export function readMarkOf(message: Message | undefined): ReadMark | undefined {
  const anchor = message && anchorOf(message);
  return message && anchor !== undefined ? { anchor, characters: message.mes.length } : undefined;
}

/** The id of the first message after the latest that was read, or of that one if its length has changed since. */
export function firstUnread(messages: readonly Message[], readings: readonly ReadMark[]): number {
  const read = new Map(readings.map(({ anchor, characters }) => [anchor, characters]));
  let first = 0;
  forEachAnchor(messages, (anchor, messageId) => {
    const characters = read.get(anchor);
    if (characters === undefined) return;
    first = messages[messageId]?.mes.length === characters ? messageId + 1 : messageId;
  });
  return first;
}

/** The ids of the story's messages that no search has read as they now are, oldest first. */
export function unreadIds(messages: readonly Message[], readings: readonly ReadMark[]): number[] {
  const anchorIds = anchorsIn(messages);
  /** For each text that was read, the latest message that it may be. A later one may say the same, and is new. */
  const readUpTo = new Map<number, number>();
  let allReadUpTo = -1;
  for (const { anchor, characters, texts } of readings) {
    const id = anchorIds.get(anchor);
    if (id === undefined) continue;
    if (!texts) allReadUpTo = Math.max(allReadUpTo, messages[id]?.mes.length === characters ? id : id - 1);
    for (const text of texts ?? []) readUpTo.set(text, Math.max(id, readUpTo.get(text) ?? id));
  }
  const isUnread = (message: Message, id: number) =>
    id > allReadUpTo && isStoryMessage(message) && id > (readUpTo.get(textChecksum(message)) ?? -1);
  return messages.flatMap((message, id) => (isUnread(message, id) ? [id] : []));
}
