import type { ExternalActivation } from '../../../shared/engine/scan-input';
import { advanceTimers, type Timer } from '../../../shared/engine/timers';
import { isToolCall, type Message } from '../../../shared/lore/message';
import type { Generation } from '../generation-api';

/** The latest request for a reply. */
export interface PastRequest {
  readonly messages: readonly Message[];
  readonly forced: readonly ExternalActivation[];
  /** The timers after the request's scan. */
  readonly timers: readonly Timer[];
}

/**
 * The forced entries and timers that a generation inherits when it follows a tool call. SillyTavern deletes a reply
 * that is only a tool call, so no record is left to derive them from.
 */
export function carriedOverToolCall(
  request: PastRequest | undefined,
  { trigger, messages }: Generation,
): { forced: readonly ExternalActivation[]; timers?: readonly Timer[] } {
  const last = messages.at(-1);
  if (!request || trigger !== 'normal' || !last || !isToolCall(last)) return { forced: [] };
  const added = messages.length - request.messages.length;
  if (added !== 1) return { forced: added === 2 ? request.forced : [] };
  const counted = request.timers.filter(({ unit }) => unit === 'messages');
  return { forced: request.forced, timers: advanceTimers(counted, { messages: 1, replies: 0 }) };
}
