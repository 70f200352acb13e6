import { signal } from '@preact/signals';
import { t } from '../host/translate';

export interface UndoItem {
  readonly stepId: number;
  /** What the step did, such as "Deleted 3 entries". */
  readonly label: string;
  /** A step holds only entries. Where the book's settings changed with it, call this after each undo and redo. */
  readonly reverseSettings?: () => Promise<void>;
}

/** The steps that this page has taken on one book, which the editor offers to undo. Any feature may add to it. */
export class UndoHistory {
  readonly undoable = signal<readonly UndoItem[]>([]);
  readonly redoable = signal<readonly UndoItem[]>([]);
  /** The label of the last step, undo or redo, for the status line. */
  readonly lastAction = signal('');

  add(item: UndoItem): void {
    this.undoable.value = [...this.undoable.peek(), item];
    this.redoable.value = [];
    this.lastAction.value = item.label;
  }

  /** Notes that a step was undone or redone, by the step `reversalId`. */
  reversed(stepId: number, reversalId: number): void {
    const undone = this.undoable.peek().find((item) => item.stepId === stepId);
    const item = undone ?? this.redoable.peek().find((each) => each.stepId === stepId);
    if (!item) return;
    this.drop(stepId);
    const list = undone ? this.redoable : this.undoable;
    list.value = [...list.peek(), { ...item, stepId: reversalId }];
    this.lastAction.value = undone ? t`Undone: ${item.label}` : item.label;
  }

  /** For a book that was renamed, and so has a new id. */
  takeOver(other: UndoHistory): void {
    for (const list of ['undoable', 'redoable'] as const) {
      this[list].value = other[list].peek();
      other[list].value = [];
    }
  }

  drop(stepId: number): void {
    for (const list of [this.undoable, this.redoable])
      list.value = list.peek().filter((item) => item.stepId !== stepId);
  }
}
