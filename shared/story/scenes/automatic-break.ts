import type { Message } from '../../lore/message';
import { repliesFrom } from '../story-messages';

export interface DueBreak {
  readonly messageId: number;
  /** The scene had grown far past its length before breaks were switched on. Its recap could take very many calls. */
  readonly isBacklog: boolean;
}

/**
 * Where the scene that began at `firstId` should end, once it has `every` replies. That is never at the latest reply,
 * whose swipe would take the scene away, and only inside a group's round if the user does not speak for twice as long.
 */
export function dueBreak(messages: readonly Message[], firstId: number, every: number): DueBreak | undefined {
  const settled = repliesFrom(messages, firstId).slice(0, -1);
  if (settled.length > 3 * every) return { messageId: settled.at(-1) as number, isBacklog: true };
  const endOfRound = settled.slice(every - 1).find((id) => messages[id + 1]?.is_user);
  const messageId = endOfRound ?? (settled.length >= 2 * every ? settled[every - 1] : undefined);
  return messageId === undefined ? undefined : { messageId, isBacklog: false };
}
