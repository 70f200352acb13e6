import { onHostEvent } from '../events';

/**
 * Keeps a number on each message's button of this class, in `data-count`. Only messages that are drawn anew are visited,
 * so the cost does not grow with the chat. Returns a function that brings one message's number up to date.
 */
export function showMessageCounts(
  className: string,
  countOf: (messageId: number) => { count?: number; label: string },
  signal: AbortSignal,
): (messageId: number) => void {
  const update = (message: Node | null) => {
    const button = message instanceof Element && message.querySelector(`.${className}`);
    if (!button) return;
    const { count, label } = countOf(Number(message.getAttribute('mesid')));
    if (count === undefined) button.removeAttribute('data-count');
    else button.setAttribute('data-count', String(count));
    for (const name of ['title', 'aria-label']) button.setAttribute(name, label);
  };
  const updateAt = (messageId: number) => update(document.querySelector(`#chat > [mesid="${Number(messageId)}"]`));

  const observer = new MutationObserver((changes) => {
    for (const { addedNodes } of changes) addedNodes.forEach(update);
  });
  for (const chat of document.querySelectorAll('#chat')) {
    observer.observe(chat, { childList: true });
    chat.childNodes.forEach(update);
  }
  signal.addEventListener('abort', () => observer.disconnect());
  onHostEvent('MESSAGE_SWIPED', updateAt, signal);
  // SillyTavern emits this before the message has switched to another swipe, so wait a tick.
  const afterDelete = ({ messageId }: { messageId: number }) => void setTimeout(updateAt, 0, messageId);
  onHostEvent('MESSAGE_SWIPE_DELETED', afterDelete, signal);
  return updateAt;
}
