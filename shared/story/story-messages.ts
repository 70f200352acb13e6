import { isGreeting, isStoryMessage, type Message } from '../lore/message';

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
