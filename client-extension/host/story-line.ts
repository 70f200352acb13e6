import { context } from './context';
import { onHostEvent } from './events';

/** The name of the chat that the open one was branched or checkpointed from, as it was called then. */
export function branchParent(): string | undefined {
  return context<{ chatMetadata: { main_chat?: string } }>().chatMetadata.main_chat || undefined;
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

/** Draws a rule under these messages. A style sheet does it, since the host makes their elements anew at will. */
export function ruleOffMessages(messageIds: readonly number[]): () => void {
  const style = document.createElement('style');
  const messages = messageIds.map((id) => `[mesid="${id}"]`).join();
  style.textContent = `#chat .mes:is(${messages}) { border-bottom: 3px double var(--SmartThemeQuoteColor); }`;
  document.head.append(style);
  return () => style.remove();
}
