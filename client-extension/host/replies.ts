import { onHostEvent } from './events';

/** Messages that arrive without a generation. */
const UNGENERATED = ['first_message', 'command', 'extension'];

export interface ReplyListeners {
  /** A streamed reply has begun in the last message. If its stream fails, it may never be reported as finished. */
  begun(): void;
  finished(messageId: number): void;
  /** The user has moved to another of a message's swipes. */
  swiped(messageId: number): void;
}

export function onReplies(listeners: ReplyListeners, signal: AbortSignal): void {
  onHostEvent('STREAM_TOKEN_RECEIVED', () => listeners.begun(), signal);
  onHostEvent(
    'MESSAGE_RECEIVED',
    (id: number, type: string) => UNGENERATED.includes(type) || listeners.finished(Number(id)),
    signal,
  );
  onHostEvent('MESSAGE_SWIPED', (id: number) => listeners.swiped(Number(id)), signal);
}
