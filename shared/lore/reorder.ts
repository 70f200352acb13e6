import type { Entry } from './entry';

interface Reorderable {
  get(uid: number): Pick<Entry, 'displayIndex'>;
  update(uid: number, fields: Pick<Entry, 'displayIndex'>): void;
}

/** Sets `displayIndex` so that these entries are in this order, reusing the values that they have. */
export function reorder(book: Reorderable, uids: readonly number[]): void {
  const displayIndexes = uids.map((uid) => book.get(uid).displayIndex).sort((left, right) => left - right);
  let previous = Number.NEGATIVE_INFINITY;
  for (const [index, uid] of uids.entries()) {
    // Imported books often give many entries the same index, so equal values are raised to make the order definite.
    const displayIndex = displayIndexes[index] ?? 0;
    previous = displayIndex > previous ? displayIndex : previous + 1;
    book.update(uid, { displayIndex: previous });
  }
}
