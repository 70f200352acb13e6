import type { ActiveBook } from '../../../../shared/engine/scan-input';
import type { App } from '../../../app';
import type { Undoable } from '../../../ui/display/undo-notice';

/** A key or an entry that was added, and the entry to open for it. `book` is the editor's id. */
export interface Added extends Undoable {
  readonly book: string;
  readonly uid: number;
}

export interface FormProps {
  readonly app: App;
  readonly books: readonly ActiveBook[];
  /** The words that the user selected in a message. */
  readonly selected: string;
  onAdded(added: Added): void;
}
