import { debounce } from 'lodash-es';
import type { Message } from '../../../shared/lore/message';
import { personaName } from './characters';

const messageBox = () => document.querySelector<HTMLTextAreaElement>('#send_textarea');

/** What the user has typed and not sent, as the message that it would become. */
export function typedMessage(): Message {
  return { name: personaName(), mes: messageBox()?.value ?? '', is_user: true };
}

/** Calls `listener` once the user has stopped typing in SillyTavern's message box. A keystroke only resets a timer. */
export function onTypingPaused(listener: () => void, pauseMs: number, signal: AbortSignal): void {
  const afterPause = debounce(listener, pauseMs);
  const box = messageBox();
  box?.addEventListener('input', afterPause);
  signal.addEventListener('abort', () => {
    box?.removeEventListener('input', afterPause);
    afterPause.cancel();
  });
}
