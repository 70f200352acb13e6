import { onHostEvent } from './events';

/** Tells the keys, as `chatOwner` gives them, that a character had before and has after it is renamed. */
export function onCharacterRenamed(listener: (from: string, to: string) => Promise<void>, signal: AbortSignal): void {
  onHostEvent(
    'CHARACTER_RENAMED',
    (from: string, to: string) => listener(`character:${from}`, `character:${to}`),
    signal,
  );
}
