import { chatOwner, openChatId } from './chat';
import { context } from './context';
import { onHostEvent } from './events';

interface Events {
  readonly eventTypes: { readonly CHAT_CHANGED: string };
  readonly eventSource: { makeFirst(event: string, listener: () => void): void };
}

/** Tells the open chat from every other. Its id alone does not: two characters can each have a chat of one name. */
export function openChatKey(): string | undefined {
  const id = openChatId();
  return id === undefined ? undefined : `${chatOwner()?.key}/${id}`;
}

/** As `onChatOpened`, but ahead of extensions that loaded earlier: a Quick Reply may generate as a chat opens. */
export function onChatOpenedFirst(listener: () => void, signal: AbortSignal): void {
  const { eventSource, eventTypes } = context<Events>();
  onHostEvent('CHAT_CHANGED', listener, signal);
  eventSource.makeFirst(eventTypes.CHAT_CHANGED, listener);
}
