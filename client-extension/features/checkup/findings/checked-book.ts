import type { Patch } from '../../../../shared/checkup/finding';
import type { IndexedBook } from '../../../../shared/engine/indexed-book';
import type { Pause } from '../../../../shared/engine/time-slices';

export type Undo = () => Promise<void>;

/** A book that is being checked, of the library or of SillyTavern's own. */
export interface CheckedBook {
  /** Its own index of the book as it now stands. Only what has changed is indexed again. */
  read(pause: Pause): Promise<IndexedBook>;
  watch(onChange: () => void, signal: AbortSignal): void;
  /** All of them or none. `book` is the one in which they were found. */
  change(changes: readonly Patch[], book: IndexedBook): Promise<Undo>;
}
