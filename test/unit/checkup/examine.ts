import { checkBook } from '../../../shared/checkup/check-book';
import { type Conditions, SHIPPED_SETTINGS } from '../../../shared/checkup/exam';
import type { Patch } from '../../../shared/checkup/finding';
import type { IndexedBook } from '../../../shared/engine/indexed-book';
import { somePorts } from '../../support/engine';

export function examine(book: IndexedBook, conditions: Partial<Conditions> = {}) {
  const { findPattern } = somePorts();
  return checkBook(book, { settings: SHIPPED_SETTINGS, findPattern, pause: () => undefined, ...conditions });
}

export function carryOut(book: IndexedBook, changes: readonly Patch[]): void {
  for (const { uid, to } of changes) {
    const entry = book.get(uid)?.entry;
    if (entry) book.put({ ...entry, ...to });
  }
}
