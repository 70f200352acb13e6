import { signal } from '@preact/signals';
import pLimit from 'p-limit';
import { CHANGED_SINCE, type Operation, STEP_EXPIRED, type Step } from '../../../../shared/contract/entry-routes';
import { routes } from '../../../../shared/contract/routes';
import { Refusal } from '../../../../shared/errors/refusal';
import { t } from '../../../host/translate';
import { confirm } from '../../../ui/dialogs/ask';
import type { Editor } from '../editor-context';

interface Taken {
  readonly stepId: number;
  /** What it did, such as "Deleted 3 entries". */
  readonly label: string;
}

const hasCode = (error: unknown, code: string): boolean => error instanceof Refusal && error.code === code;

/** The changes that were made to a book's entries as whole steps, with undo and redo. */
export class Steps {
  readonly done = signal<readonly Taken[]>([]);
  readonly undone = signal<readonly Taken[]>([]);
  /** What happened last, in words. */
  readonly news = signal('');
  readonly #editor: Editor;
  readonly #queue = pLimit(1);

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  /** Waits for earlier steps, and for everything typed so far, so that a copy or the trash gets the latest text. */
  take(label: string, operations: readonly Operation[]): Promise<Step> {
    return this.#inTurn(async () => {
      const step = await this.#editor.app.backend.call(routes.batch, { body: { operations } });
      this.done.value = [...this.done.value, { stepId: step.stepId, label }];
      this.undone.value = [];
      this.news.value = label;
      return step;
    });
  }

  undo(): Promise<void> {
    return this.#turnBack(this.done, this.undone, (label) => t`Undone: ${label}`);
  }

  redo(): Promise<void> {
    return this.#turnBack(this.undone, this.done, (label) => label);
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#queue(() => this.#editor.outbox.flush().then(work));
  }

  #turnBack(from: Steps['done'], to: Steps['done'], tell: (label: string) => string): Promise<void> {
    return this.#inTurn(async () => {
      const last = from.value.at(-1);
      if (!last) return;
      const reversal = await this.#reverse(last.stepId).catch((error) => {
        // It would otherwise stand in the way of every earlier step.
        if (hasCode(error, STEP_EXPIRED)) from.value = from.value.slice(0, -1);
        throw error;
      });
      if (!reversal) return;
      from.value = from.value.slice(0, -1);
      to.value = [...to.value, { ...last, stepId: reversal.stepId }];
      this.news.value = tell(last.label);
    });
  }

  async #reverse(id: number, force = false): Promise<Step | undefined> {
    try {
      return await this.#editor.app.backend.call(routes.undoStep, { params: { id }, body: { force } });
    } catch (error) {
      if (force || !hasCode(error, CHANGED_SINCE)) throw error;
      const message = t`Some of what this step changed was edited afterwards. Those edits would be replaced, and kept in the history or the trash.`;
      const agreed = await confirm({ title: t`Replace later edits?`, message, action: t`Replace`, danger: true });
      return agreed ? this.#reverse(id, true) : undefined;
    }
  }
}
