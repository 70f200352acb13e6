import { onHostEvent } from '../events';

/**
 * Calls `listener` when the user may have changed the Author's Note, a card, a persona or a book's binding. SillyTavern
 * has no event for the note or for a chat's book, but the one is typed in its own panel and the other chosen in a popup.
 */
export function onChatSettingsChanged(listener: () => void, signal: AbortSignal): void {
  for (const event of ['PERSONA_CHANGED', 'PERSONA_UPDATED', 'CHARACTER_EDITED', 'SETTINGS_UPDATED']) {
    onHostEvent(event, () => void listener(), signal);
  }
  const note = document.querySelector('#floatingPrompt');
  note?.addEventListener('input', listener);
  // A dialog's `close` does not bubble.
  document.addEventListener('close', listener, true);
  signal.addEventListener('abort', () => {
    note?.removeEventListener('input', listener);
    document.removeEventListener('close', listener, true);
  });
}
