import type { Patch } from '../../../../shared/checkup/finding';
import type { IndexedBook } from '../../../../shared/engine/indexed-book';
import type { Pause } from '../../../../shared/engine/time-slices';

export type Undo = () => Promise<void>;

/** How a check-up reads, watches and fixes a book, whether it is a library book or a native one. */
export interface CheckedBook {
  /** Returns the check-up's own index of the book, brought up to date. Only changed entries are indexed again. */
  read(pause: Pause): Promise<IndexedBook>;
  watch(onChange: () => void, signal: AbortSignal): void;
  /** Applies all of the changes or none. */
  change(changes: readonly Patch[]): Promise<Undo>;
}
