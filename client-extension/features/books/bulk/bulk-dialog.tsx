import type { ComponentType } from 'preact';
import type { Operation } from '../../../../shared/contract/subjects/entry-routes';
import type { Book, StoredEntry } from '../../../../shared/lore/book';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { openDialog } from '../../../ui/dialogs/dialog';
import { ErrorNotice } from '../../../ui/display/notice';
import { useTask } from '../../../ui/hooks/use-task';
import type { BookEditorState } from '../book-editor-state';

export interface BulkProps {
  readonly editor: BookEditorState;
  readonly book: Book;
  /** The selection as the dialog was opened. */
  readonly uids: readonly number[];
  /** The selected entries as currently stored. They update if a change arrives while the dialog is open. */
  readonly entries: readonly StoredEntry[];
  close(): void;
}

/** Opens a bulk-edit form for these entries. Their drafts are saved first, so that the form sees the latest text. */
export async function openBulkDialog(
  editor: BookEditorState,
  uids: readonly number[],
  title: string,
  Form: ComponentType<BulkProps>,
) {
  await editor.outbox.flush();
  const book = await editor.app.library.open(editor.uuid);
  const LiveForm = ({ close }: Pick<BulkProps, 'close'>) => {
    const byUid = new Map(book.value.entries.map((entry) => [entry.uid, entry]));
    return (
      <Form {...{ editor, uids, close }} book={book.value} entries={uids.flatMap((uid) => byUid.get(uid) ?? [])} />
    );
  };
  openDialog({ title, content: (close) => <LiveForm close={close} /> });
}

export interface BulkActionsProps extends Pick<BulkProps, 'editor' | 'close'> {
  /** The label of the button that applies the operations. */
  readonly action: string;
  /** The label of the resulting step in the undo stack. */
  readonly doneLabel: string;
  readonly operations: readonly Operation[];
  /** What the user has selected and set in the form. Once it changes, pressing the button is a new action. */
  readonly input: unknown;
}

/** The Cancel and apply buttons of a bulk-edit form. */
export function BulkActions({ editor: { undoStack }, close, action, doneLabel, operations, input }: BulkActionsProps) {
  const task = useTask();
  // A step whose answer was lost is sent again as it was. If it was stored, the form has since worked out a second one
  // from the changed entries.
  const unanswered = undoStack.unansweredFor(input);
  const step = unanswered ?? { label: doneLabel, operations };
  const apply = () => task.run(() => undoStack.apply(step.label, step.operations, input).then(close));
  return (
    <>
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        <Button onClick={close}>{t`Cancel`}</Button>
        <Button variant="primary" busy={task.busy} disabled={step.operations.length === 0} onClick={apply}>
          {unanswered ? t`Try again` : action}
        </Button>
      </div>
    </>
  );
}
