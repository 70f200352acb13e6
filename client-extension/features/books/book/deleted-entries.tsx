import type { NativeVersion } from '../../../../shared/contract/subjects/native-history-routes';
import { entryTitle } from '../../../../shared/lore/entry';
import { editableEntry } from '../../../../shared/native/entry-fields';
import { t } from '../../../host/translate';
import { bookEdits } from '../../../library/edits/book-edits';
import { Button } from '../../../ui/controls/button';
import { PagedList } from '../../../ui/controls/paged';
import { confirm } from '../../../ui/dialogs/ask';
import { openDialog } from '../../../ui/dialogs/dialog';
import { EmptyState } from '../../../ui/display/empty-state';
import { ErrorNotice } from '../../../ui/display/notice';
import { ProgressBar } from '../../../ui/display/progress-bar';
import { useLoaded } from '../../../ui/hooks/use-loaded';
import { useTask } from '../../../ui/hooks/use-task';
import { timeLabel } from '../../../ui/wording/labels';
import type { BookEditorState } from '../book-editor-state';

interface DeletedProps {
  readonly editor: BookEditorState;
  /** The native book's name. */
  readonly name: string;
}

/** What the trash is to a library book. A native book's deleted entries are kept with its history. */
export function openDeletedEntries(props: DeletedProps): void {
  openDialog({ title: t`Deleted from “${props.name}”`, content: () => <DeletedEntries {...props} /> });
}

function DeletedEntries({ editor, name }: DeletedProps) {
  const history = async () => (await editor.app.library.native()).history;
  const { value: deleted, error, reload } = useLoaded(async () => (await history()).versions(name), [name]);
  const task = useTask();

  const restore = async ({ entry, uid }: NativeVersion) => {
    const { stepId } = await bookEdits(editor.app).native.step(editor.uuid, (edit) => [edit.putBack(entry, uid)]);
    editor.undoStack.history.add({ stepId, label: t`Restored an entry` });
    reload();
  };
  const clear = async () => {
    const message = t`The deleted entries and the earlier versions of every entry of “${name}” go for good. The book itself stays as it is.`;
    if (!(await confirm({ title: t`Clear the history?`, message, action: t`Clear`, danger: true }))) return;
    await (await history()).clear(name);
    reload();
  };

  if (!deleted) return error ? <ErrorNotice error={error} onRetry={reload} /> : <ProgressBar label={t`Loading`} />;
  return (
    <div class="rf-stack">
      {deleted.length === 0 ? (
        <EmptyState
          icon="fa-trash-can"
          title={t`No deleted entries`}
          hint={t`An entry that you delete in RoleForge is kept here. One deleted in SillyTavern's editor usually is not.`}
        />
      ) : (
        <PagedList items={deleted} first={20}>
          {(version) => (
            <DeletedEntry
              key={version.id}
              version={version}
              busy={task.busy}
              restore={() => task.run(() => restore(version))}
            />
          )}
        </PagedList>
      )}
      <ErrorNotice error={task.error ?? error} />
      <div class="rf-actions">
        <Button variant="danger" onClick={() => task.run(clear)}>{t`Clear the book's history`}</Button>
      </div>
    </div>
  );
}

function DeletedEntry({ version, busy, restore }: { version: NativeVersion; busy: boolean; restore(): void }) {
  const entry = editableEntry(version.entry, version.uid);
  const title = entryTitle(entry);
  return (
    <li class="rf-row">
      <div class="rf-grow">
        <p class="rf-truncate">
          <strong>{title}</strong> <span class="rf-hint">{timeLabel(version.replacedAt)}</span>
        </p>
        <p class="rf-hint rf-two-lines">{entry.content}</p>
      </div>
      <Button aria-label={t`Restore ${title}`} busy={busy} onClick={restore}>{t`Restore`}</Button>
    </li>
  );
}
