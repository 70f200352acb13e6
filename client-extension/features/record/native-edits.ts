import { onNativeBookSaved } from '../../host/lore/native-books';
import { setting } from '../../host/settings';

const MAX_BOOKS = 50;

type BookSave = readonly [name: string, at: string];

/** SillyTavern keeps no time of editing, so we note when each of its books was last saved. */
const lastSaves = () =>
  setting<readonly BookSave[]>('nativeBookSaves', (stored) => (Array.isArray(stored) ? stored : []));

export function noteNativeEdits(signal: AbortSignal): void {
  onNativeBookSaved((name) => {
    const others = lastSaves().value.filter(([other]) => other !== name);
    lastSaves().value = [...others.slice(1 - MAX_BOOKS), [name, new Date().toISOString()]];
  }, signal);
}

export function nativeBookSavedAt(name: string): string | undefined {
  return lastSaves()
    .peek()
    .find(([other]) => other === name)?.[1];
}
