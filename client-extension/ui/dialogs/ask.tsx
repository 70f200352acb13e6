import type { ComponentChildren } from 'preact';
import { t } from '../../host/translate';
import { Button } from '../controls/button';
import { TextField } from '../controls/fields';
import { ErrorNotice } from '../display/notice';
import { CancelButton, DraftNotice } from '../drafts/draft-notice';
import { useFormDraft } from '../drafts/use-form-draft';
import { useTask } from '../hooks/use-task';
import { openDialog } from './dialog';

export interface AnswerCallbacks<Answer> {
  accept(answer: Answer): void;
  cancel(): void;
}

/** Opens a small dialog. Resolves to its answer, or to `undefined` if it is closed without one. */
export async function ask<Answer>(
  title: string,
  form: (callbacks: AnswerCallbacks<Answer>) => ComponentChildren,
): Promise<Answer | undefined> {
  let answer: Answer | undefined;
  const content = (close: () => void) =>
    form({
      accept(given) {
        answer = given;
        close();
      },
      cancel: close,
    });
  await openDialog({ title, size: 'small', content }).closed;
  return answer;
}

export interface ConfirmOptions {
  readonly title: string;
  readonly message: ComponentChildren;
  /** The verb on the button, such as "Delete". */
  readonly action: string;
  readonly danger?: boolean;
  /** Runs before the dialog closes. What it throws is shown there. */
  submit?(): Promise<unknown>;
}

export async function confirm(options: ConfirmOptions): Promise<boolean> {
  const confirmed = await ask<true>(options.title, (callbacks) => <ConfirmationForm {...options} {...callbacks} />);
  return confirmed ?? false;
}

function ConfirmationForm({ message, action, danger, submit, accept, cancel }: ConfirmOptions & AnswerCallbacks<true>) {
  const task = useTask();
  const onConfirm = async () => {
    await submit?.();
    accept(true);
  };
  return (
    <div class="rf-stack">
      <div>{message}</div>
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        <Button autofocus={danger} onClick={cancel}>{t`Cancel`}</Button>
        <Button
          autofocus={!danger}
          variant={danger ? 'danger' : 'primary'}
          busy={task.busy}
          onClick={() => task.run(onConfirm)}
        >
          {action}
        </Button>
      </div>
    </div>
  );
}

export interface PromptOptions {
  readonly title: string;
  readonly label: string;
  readonly hint?: string;
  readonly initial?: string;
  /** Says what is wrong with an answer, as it is typed. Such an answer cannot be submitted. */
  check?(answer: string): string | undefined;
  readonly action: string;
  /** Runs before the dialog closes. What it throws is shown there, and the answer stays to be corrected. */
  submit?(answer: string): Promise<unknown>;
}

/** Asks for one line of text. Resolves to it, trimmed and never empty, or to `undefined` if the user cancels. */
export function prompt(options: PromptOptions): Promise<string | undefined> {
  return ask<string>(options.title, (callbacks) => <PromptForm {...options} {...callbacks} />);
}

function PromptForm({
  title,
  label,
  hint,
  initial = '',
  check,
  action,
  submit,
  accept,
  cancel,
}: PromptOptions & AnswerCallbacks<string>) {
  const draft = useFormDraft(`prompt:${title}:${initial}`, { text: initial });
  const { text } = draft.values;
  const task = useTask();
  const problem = check?.(text.trim());
  const onSubmit = (event: Event) => {
    event.preventDefault();
    if (task.busy || problem !== undefined) return;
    void task.run(async () => {
      await submit?.(text.trim());
      draft.discard();
      accept(text.trim());
    });
  };
  return (
    <form class="rf-stack" onSubmit={onSubmit}>
      <DraftNotice draft={draft} />
      <TextField
        autofocus
        label={label}
        hint={hint}
        error={problem}
        {...draft.bind('text')}
        onFocus={(event) => event.currentTarget.select()}
      />
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        <CancelButton draft={draft} close={cancel} />
        <Button type="submit" variant="primary" busy={task.busy} disabled={text.trim() === '' || problem !== undefined}>
          {action}
        </Button>
      </div>
    </form>
  );
}
