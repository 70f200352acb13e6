import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../host/translate';
import { Button } from './button';
import { openDialog } from './dialog';
import { TextField } from './fields';
import { ErrorNotice } from './notice';
import { useTask } from './use-task';

export interface Confirmation {
  readonly title: string;
  readonly message: ComponentChildren;
  /** The verb on the button, such as "Delete". */
  readonly action: string;
  readonly danger?: boolean;
}

export async function confirm({ title, message, action, danger }: Confirmation): Promise<boolean> {
  let agreed = false;
  const content = (close: () => void) => {
    const agree = () => {
      agreed = true;
      close();
    };
    return (
      <div class="rf-stack">
        <div>{message}</div>
        <div class="rf-actions">
          <Button autofocus={danger} onClick={close}>{t`Cancel`}</Button>
          <Button autofocus={!danger} variant={danger ? 'danger' : 'primary'} onClick={agree}>
            {action}
          </Button>
        </div>
      </div>
    );
  };
  await openDialog({ title, size: 'small', content }).closed;
  return agreed;
}

export interface Question {
  readonly title: string;
  readonly label: string;
  readonly hint?: string;
  readonly initial?: string;
  readonly action: string;
  /** Runs before the dialog closes. What it throws is shown there, and the answer stays to be corrected. */
  submit?(answer: string): Promise<unknown>;
}

/** Asks for one line of text. Resolves to it, trimmed and never empty, or to `undefined` if the user cancels. */
export async function prompt(question: Question): Promise<string | undefined> {
  let answer: string | undefined;
  const content = (close: () => void) => {
    const accept = (given: string) => {
      answer = given;
      close();
    };
    return <QuestionForm question={question} accept={accept} cancel={close} />;
  };
  await openDialog({ title: question.title, size: 'small', content }).closed;
  return answer;
}

function QuestionForm(props: { question: Question; accept(answer: string): void; cancel(): void }) {
  const { label, hint, initial = '', action, submit } = props.question;
  const [text, setText] = useState(initial);
  const task = useTask();
  const onSubmit = (event: Event) => {
    event.preventDefault();
    void task.run(async () => {
      await submit?.(text.trim());
      props.accept(text.trim());
    });
  };
  return (
    <form class="rf-stack" onSubmit={onSubmit}>
      <TextField
        autofocus
        label={label}
        hint={hint}
        value={text}
        onChange={setText}
        onFocus={(event) => event.currentTarget.select()}
      />
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        <Button onClick={props.cancel}>{t`Cancel`}</Button>
        <Button type="submit" variant="primary" busy={task.busy} disabled={text.trim() === ''}>
          {action}
        </Button>
      </div>
    </form>
  );
}
