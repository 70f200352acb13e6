import type { ExternalActivation } from '../../shared/engine/scan-input';
import { advanceTimers, type Timer } from '../../shared/engine/timers';
import { isToolCall, type Message } from '../../shared/lore/message';
import type { Generation } from './generation-api';

/** The latest request for a reply. */
export interface PastRequest {
  readonly messages: readonly Message[];
  readonly forced: readonly ExternalActivation[];
  /** As they stood after its scan. */
  readonly timers: readonly Timer[];
}

/**
 * What a turn takes over from the request before it, where the model answered that with a tool call and is being
 * asked again. The host deletes a reply that is nothing but the call, so no record is left to tell of its timers.
 */
export function carriedOver(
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
