import { moveListener, onHostEvent } from '../events';

export function onChatOpened(listener: () => void, signal: AbortSignal): void {
  onHostEvent('CHAT_CHANGED', () => void listener(), signal);
}

/** As `onChatOpened`, but ahead of extensions that loaded earlier: a Quick Reply may generate as a chat opens. */
export function onChatOpenedFirst(listener: () => void, signal: AbortSignal): void {
  onHostEvent('CHAT_CHANGED', listener, signal);
  moveListener('CHAT_CHANGED', listener, 'first');
}

/** Messages that arrive without a generation. */
const UNGENERATED = ['first_message', 'command', 'extension'];

interface ReplyListeners {
  /** A streamed reply has begun in the last message. If its stream fails, it may never be reported as finished. */
  begun(): void;
  finished(messageId: number): void;
}

export function onReplies(listeners: ReplyListeners, signal: AbortSignal): void {
  onHostEvent('STREAM_TOKEN_RECEIVED', () => listeners.begun(), signal);
  onHostEvent(
    'MESSAGE_RECEIVED',
    (id: number, type: string) => UNGENERATED.includes(type) || listeners.finished(Number(id)),
    signal,
  );
}

/** Tells when a message of the open chat shows another swipe, or is about to get a new one. */
export function onSwiped(listener: (messageId: number) => void, signal: AbortSignal): void {
  onHostEvent('MESSAGE_SWIPED', (messageId: number) => void listener(Number(messageId)), signal);
}

export function onMessagesDeleted(listener: () => void, signal: AbortSignal): void {
  onHostEvent('MESSAGE_DELETED', () => void listener(), signal);
  // Announced before the message has moved to another swipe.
  onHostEvent('MESSAGE_SWIPE_DELETED', () => void setTimeout(listener), signal);
}
