import { checkBook } from '../../../shared/checkup/check-book';
import { type CheckupOptions, DEFAULT_WORLD_INFO_SETTINGS } from '../../../shared/checkup/checkup-context';
import type { Patch } from '../../../shared/checkup/finding';
import type { IndexedBook } from '../../../shared/engine/indexed-book';
import { somePorts } from '../../support/engine';

export function findingsOf(book: IndexedBook, options: Partial<CheckupOptions> = {}) {
  const { findPattern } = somePorts();
  return checkBook(book, { settings: DEFAULT_WORLD_INFO_SETTINGS, findPattern, pause: () => undefined, ...options });
}

export function applyChanges(book: IndexedBook, changes: readonly Patch[]): void {
  for (const { uid, to } of changes) {
    const entry = book.get(uid)?.entry;
    if (entry) book.put({ ...entry, ...to });
  }
}
