import { debounce } from 'lodash-es';

/** Calls `listener` once the user has stopped typing in SillyTavern's message box. A keystroke only resets a timer. */
export function onTypingPaused(listener: () => void, pauseMs: number, signal: AbortSignal): void {
  const afterPause = debounce(listener, pauseMs);
  const box = document.querySelector('#send_textarea');
  box?.addEventListener('input', afterPause);
  signal.addEventListener('abort', () => {
    box?.removeEventListener('input', afterPause);
    afterPause.cancel();
  });
}
