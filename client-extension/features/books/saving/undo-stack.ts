import { type ReadonlySignal, signal } from '@preact/signals';
import { isEqual } from 'lodash-es';
import pLimit from 'p-limit';
import { CHANGED_SINCE, type Operation } from '../../../../shared/contract/subjects/entry-routes';
import { Refusal } from '../../../../shared/errors/refusal';
import { isLastingRefusal, UnknownOutcome } from '../../../backend/transport';
import { notify } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { bookEdits } from '../../../library/edits/book-edits';
import type { TakenStep } from '../../../library/edits/book-store';
import type { UndoHistory, UndoItem } from '../../../library/undo-history';
import { choose } from '../../../ui/dialogs/choose';
import { withJobDialog } from '../../../ui/jobs/job-dialog';
import type { EditorContext } from '../editor-context';

interface UnansweredStep {
  readonly label: string;
  readonly operations: readonly Operation[];
  /** What a form made the operations from. */
  readonly input: unknown;
}

function askAboutLaterEdits(): Promise<'skip' | 'replace' | undefined> {
  return choose({
    title: t`Replace later edits?`,
    message: t`Some of what this step changed was edited afterwards. Those edits would be replaced, and kept in the history or the trash. Skip the step to leave it as it is and reach the ones before it.`,
    choices: [
      { value: 'skip', label: t`Skip this step` },
      { value: 'replace', label: t`Replace`, variant: 'danger' },
    ],
  });
}

/** Takes, undoes and redoes one book's steps. A step is one batch of operations, which can be reversed. */
export class UndoStack {
  readonly history: UndoHistory;
  /** The last step, if its answer was lost. It outlasts its dialog, which may be opened again for another try. */
  readonly #unanswered = signal<UnansweredStep | undefined>(undefined);
  readonly #context: EditorContext;
  readonly #queue = pLimit(1);

  constructor(context: EditorContext, uuid: string) {
    this.#context = context;
    this.history = context.app.library.undoHistory(uuid);
  }

  /**
   * Applies a batch as one step. It waits for earlier steps and for drafts, so that a copy or delete gets the latest
   * text.
   */
  apply(label: string, operations: readonly Operation[], input?: unknown): Promise<TakenStep> {
    return this.#enqueue(async () => {
      const { app } = this.#context;
      const step = await withJobDialog(app.backend, { title: t`Changing entries` }, (job) =>
        bookEdits(app).batch(operations, job),
      ).catch((error) => {
        this.#unanswered.value = error instanceof UnknownOutcome ? { label, operations, input } : undefined;
        throw error;
      });
      this.#unanswered.value = undefined;
      this.history.add({ stepId: step.stepId, label });
      return step;
    });
  }

  /** The step that a form with this input sent, if its answer was lost. A view that calls this follows it. */
  unansweredFor(input: unknown): UnansweredStep | undefined {
    const step = this.#unanswered.value;
    return step && isEqual(step.input, input) ? step : undefined;
  }

  undo(): Promise<void> {
    return this.#reverseLast(this.history.undoable);
  }

  redo(): Promise<void> {
    return this.#reverseLast(this.history.redoable);
  }

  #enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#queue(() => this.#context.outbox.flush().then(work));
  }

  #reverseLast(items: ReadonlySignal<readonly UndoItem[]>): Promise<void> {
    return this.#enqueue(async () => {
      const last = items.peek().at(-1);
      if (!last) return;
      await this.#reverse(last).catch((error) => {
        if (!isLastingRefusal(error)) throw error;
        // A step that stayed would block every one behind it.
        this.#skip(last);
        throw new Error(t`${error.message} This step was skipped: ${last.label}.`, { cause: error });
      });
    });
  }

  #skip({ stepId, label }: UndoItem): void {
    this.history.drop(stepId);
    this.history.lastAction.value = t`Skipped: ${label}`;
  }

  async #reverse(item: UndoItem, force = false): Promise<void> {
    try {
      const { app } = this.#context;
      const { stepId, partial } = await withJobDialog(app.backend, { title: t`Changing entries` }, (job) =>
        bookEdits(app).undoStep(item.stepId, force, job),
      );
      this.#unanswered.value = undefined;
      this.history.reversed(item.stepId, stepId);
      await item.reverseSettings?.();
      if (partial) notify('info', t`Entries that were deleted for good did not come back.`);
    } catch (error) {
      if (force || !(error instanceof Refusal && error.code === CHANGED_SINCE)) throw error;
      const choice = await askAboutLaterEdits();
      if (choice === 'replace') await this.#reverse(item, true);
      else if (choice === 'skip') this.#skip(item);
    }
  }
}
