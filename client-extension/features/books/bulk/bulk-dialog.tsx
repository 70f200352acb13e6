import type { ComponentType } from 'preact';
import type { Operation } from '../../../../shared/contract/entry-routes';
import type { Book, StoredEntry } from '../../../../shared/lore/book';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { openDialog } from '../../../ui/dialogs/dialog';
import { ErrorNotice } from '../../../ui/display/notice';
import { useTask } from '../../../ui/hooks/use-task';
import type { Desk } from '../book-editor-state';

export interface BulkProps {
  readonly desk: Desk;
  readonly book: Book;
  /** As they are stored now: a change from elsewhere arrives while the dialog is open. */
  readonly entries: readonly StoredEntry[];
  close(): void;
}

/** Opens a form that changes these entries. What was typed into them is saved first, so that the form sees it. */
export async function openBulkDialog(
  desk: Desk,
  uids: readonly number[],
  title: string,
  Form: ComponentType<BulkProps>,
) {
  await desk.outbox.flush();
  const book = await desk.app.library.open(desk.uuid);
  const Live = ({ close }: Pick<BulkProps, 'close'>) => {
    const byUid = new Map(book.value.entries.map((entry) => [entry.uid, entry]));
    return <Form {...{ desk, close }} book={book.value} entries={uids.flatMap((uid) => byUid.get(uid) ?? [])} />;
  };
  openDialog({ title, content: (close) => <Live close={close} /> });
}

export interface StepButtonsProps extends Pick<BulkProps, 'desk' | 'close'> {
  /** The words on the button, and those for the step once it is taken. */
  readonly action: string;
  readonly done: string;
  readonly operations: readonly Operation[];
}

/** The foot of such a form. */
export function StepButtons({ desk, close, action, done, operations }: StepButtonsProps) {
  const task = useTask();
  const take = () => task.run(() => desk.steps.take(done, operations).then(close));
  return (
    <>
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        <Button onClick={close}>{t`Cancel`}</Button>
        <Button variant="primary" busy={task.busy} disabled={operations.length === 0} onClick={take}>
          {action}
        </Button>
      </div>
    </>
  );
}
