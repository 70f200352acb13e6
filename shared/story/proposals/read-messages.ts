import type { Message } from '../../lore/message';
import { checksumOf } from '../../text/checksum';
import { forEachAnchor } from '../anchors';
import type { ReadMark } from '../story';
import { isStoryMessage } from './unread';

export const textChecksum = ({ mes }: Message): number => checksumOf(mes);

/** The ids of the story's messages that no search has read as they now are, oldest first. */
export function unreadIds(messages: readonly Message[], readings: readonly ReadMark[]): number[] {
  const anchorIds = new Map<string, number>();
  forEachAnchor(messages, (anchor, messageId) => anchorIds.set(anchor, messageId));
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
