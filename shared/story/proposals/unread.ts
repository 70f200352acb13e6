import { isGreeting, isToolCall, type Message } from '../../lore/message';
import { anchorOf, forEachAnchor } from '../anchors';
import type { ReadMark } from '../story';

/** A hidden message is still part of the story. The host's notices, comments and tool results never were. */
export function isStoryMessage(message: Message): boolean {
  const { is_system, extra, mes } = message;
  const isNotice = is_system && extra?.type && extra.type !== 'narrator';
  return !isNotice && !isToolCall(message) && mes.trim() !== '';
}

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

/** The ids of the replies from a message on. A greeting is not one. */
export function repliesFrom(messages: readonly Message[], firstId: number): number[] {
  return messages.flatMap((message, id) =>
    id >= firstId && !message.is_user && !isGreeting(message, id) && isStoryMessage(message) ? [id] : [],
  );
}

/** Message ids, both included. */
export interface MessageRange {
  readonly first: number;
  readonly last: number;
}

/** The last `maxReplies` replies, with the messages that lead to them. A search may first be made late in a long chat. */
export function latestRange(messages: readonly Message[], maxReplies: number): MessageRange {
  return { first: (repliesFrom(messages, 0).at(-maxReplies - 1) ?? -1) + 1, last: messages.length - 1 };
}
