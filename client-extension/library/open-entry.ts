import type { Signal } from '@preact/signals';

interface HasWindow {
  readonly windowLocation: Signal<{ readonly tab: string; readonly book?: string; readonly uid?: number } | undefined>;
}

/** Opens the editor on any book, by its id, and on one of its entries if `uid` is given. */
export function openEntry({ windowLocation }: HasWindow, book: string, uid?: number): void {
  windowLocation.value = { tab: 'books', book, uid };
}
