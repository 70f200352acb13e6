import { signal } from '@preact/signals';
import pLimit from 'p-limit';
import { CHANGED_SINCE, type Operation, STEP_EXPIRED, type Step } from '../../../../shared/contract/entry-routes';
import { routes } from '../../../../shared/contract/routes';
import { Refusal } from '../../../../shared/errors/refusal';
import { t } from '../../../host/translate';
import { confirm } from '../../../ui/dialogs/ask';
import type { EditorContext } from '../editor-context';

interface UndoItem {
  readonly stepId: number;
  /** What the step did, such as "Deleted 3 entries". */
  readonly label: string;
}

const hasCode = (error: unknown, code: string): boolean => error instanceof Refusal && error.code === code;

/** Undo and redo for one book. Each item is a step: one batch of operations, which the core can reverse. */
export class UndoStack {
  readonly undoable = signal<readonly UndoItem[]>([]);
  readonly redoable = signal<readonly UndoItem[]>([]);
  /** The label of the last step, undo or redo, for the status line. */
  readonly lastAction = signal('');
  readonly #context: EditorContext;
  readonly #queue = pLimit(1);

  constructor(context: EditorContext) {
    this.#context = context;
  }

  /**
   * Applies a batch as one step. It waits for earlier steps and for drafts, so that a copy or delete gets the latest
   * text.
   */
  apply(label: string, operations: readonly Operation[]): Promise<Step> {
    return this.#enqueue(async () => {
      const step = await this.#context.app.backend.call(routes.batch, { body: { operations } });
      this.undoable.value = [...this.undoable.value, { stepId: step.stepId, label }];
      this.redoable.value = [];
      this.lastAction.value = label;
      return step;
    });
  }

  undo(): Promise<void> {
    return this.#reverseLast(this.undoable, this.redoable, (label) => t`Undone: ${label}`);
  }

  redo(): Promise<void> {
    return this.#reverseLast(this.redoable, this.undoable, (label) => label);
  }

  #enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#queue(() => this.#context.outbox.flush().then(work));
  }

  #reverseLast(
    from: UndoStack['undoable'],
    to: UndoStack['undoable'],
    describe: (label: string) => string,
  ): Promise<void> {
    return this.#enqueue(async () => {
      const last = from.value.at(-1);
      if (!last) return;
      const reversal = await this.#reverse(last.stepId).catch((error) => {
        // Drop an expired step, which would otherwise block the undo of every earlier one.
        if (hasCode(error, STEP_EXPIRED)) from.value = from.value.slice(0, -1);
        throw error;
      });
      if (!reversal) return;
      from.value = from.value.slice(0, -1);
      to.value = [...to.value, { ...last, stepId: reversal.stepId }];
      this.lastAction.value = describe(last.label);
    });
  }

  async #reverse(id: number, force = false): Promise<Step | undefined> {
    try {
      return await this.#context.app.backend.call(routes.undoStep, { params: { id }, body: { force } });
    } catch (error) {
      if (force || !hasCode(error, CHANGED_SINCE)) throw error;
      const message = t`Some of what this step changed was edited afterwards. Those edits would be replaced, and kept in the history or the trash.`;
      const confirmed = await confirm({ title: t`Replace later edits?`, message, action: t`Replace`, danger: true });
      return confirmed ? this.#reverse(id, true) : undefined;
    }
  }
}
