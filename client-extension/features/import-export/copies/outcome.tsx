import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { ErrorNotice, Notice } from '../../../ui/display/notice';
import { useTask } from '../../../ui/hooks/use-task';
import type { Undo } from './undoable';

interface OutcomeProps {
  readonly message: string;
  readonly undo: Undo | undefined;
  /** More buttons. */
  readonly children?: ComponentChildren;
  close(): void;
}

export function Outcome({ message, undo, children, close }: OutcomeProps) {
  const task = useTask();
  const [isUndone, setUndone] = useState(false);
  return (
    <div class="rf-stack">
      {isUndone ? <Notice>{t`Undone. Everything is as it was.`}</Notice> : <Notice tone="success">{message}</Notice>}
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        {undo && !isUndone && (
          <Button
            icon="fa-rotate-left"
            busy={task.busy}
            onClick={() => task.run(() => undo().then(() => setUndone(true)))}
          >{t`Undo`}</Button>
        )}
        {!isUndone && children}
        <Button variant="primary" onClick={close}>{t`Done`}</Button>
      </div>
    </div>
  );
}
