import type { ComponentChildren } from 'preact';
import { t } from '../../host/translate';
import { Button } from '../controls/button';
import { useTask } from '../hooks/use-task';
import { Notice } from './notice';

export interface Undoable {
  /** What was done. */
  readonly label: string;
  undo(): Promise<unknown>;
}

interface Props {
  readonly done: Undoable;
  /** More buttons. */
  readonly children?: ComponentChildren;
  onUndone(): void;
}

/** Says what was just done, and offers to undo it. */
export function UndoNotice({ done, children, onUndone }: Props) {
  const { busy, error, run } = useTask();
  const undo = () => run(() => done.undo().then(onUndone));
  const actions = (
    <>
      <Button icon="fa-rotate-left" busy={busy} onClick={undo}>{t`Undo`}</Button>
      {children}
    </>
  );
  return (
    <Notice tone={error ? 'danger' : 'success'} actions={actions}>
      {error ?? done.label}
    </Notice>
  );
}
