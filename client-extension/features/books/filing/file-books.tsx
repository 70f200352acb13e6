import { difference, union, xor } from 'lodash-es';
import { useState } from 'preact/hooks';
import { folderPath } from '../../../../shared/lore/filing';
import type { App } from '../../../app';
import { t } from '../../../host/translate';
import { editableBooks } from '../../../library/editable-books';
import { Button } from '../../../ui/controls/button';
import { SwitchField } from '../../../ui/controls/fields';
import { openDialog } from '../../../ui/dialogs/dialog';
import { ErrorNotice } from '../../../ui/display/notice';
import type { Undoable } from '../../../ui/display/undo-notice';
import { CancelButton, DraftNotice } from '../../../ui/drafts/draft-notice';
import { useFormDraft } from '../../../ui/drafts/use-form-draft';
import { useTask } from '../../../ui/hooks/use-task';
import { FolderField, TagsField } from './filing-fields';
import { FilingMarks } from './filing-marks';
import { fileBooks } from './save-filing';

interface Props {
  readonly app: App;
  /** The books to choose from. */
  readonly ids: readonly string[];
  onSaved(done: Undoable): void;
}

export function openFileBooks(props: Props): void {
  openDialog({ title: t`Folders and tags`, content: (close) => <FileBooks {...props} close={close} /> });
}

const BLANK = { moves: false, folder: '', add: [] as readonly string[], remove: [] as readonly string[] };

function FileBooks({ app, ids, onSaved, close }: Props & { close(): void }) {
  const all = editableBooks(app.library);
  const books = all.filter(({ uuid }) => ids.includes(uuid));
  const [chosenIds, choose] = useState<readonly string[]>([]);
  const chosen = books.filter(({ uuid }) => chosenIds.includes(uuid));
  const draft = useFormDraft('file-books', BLANK);
  const { moves, folder, add, remove } = draft.values;
  const task = useTask();
  const save = () =>
    task.run(async () => {
      const done = await fileBooks(app, chosen, ({ tags }) => ({
        tags: difference(union(tags, add), remove),
        ...(moves && { folder: folderPath(folder) }),
      }));
      onSaved(done);
      draft.discard();
      close();
    });
  const isAll = chosen.length === books.length;
  return (
    <div class="rf-stack">
      <DraftNotice draft={draft} />
      <ul class="rf-list rf-checklist">
        {books.map((book) => (
          <li key={book.uuid}>
            <label>
              <input
                type="checkbox"
                class="rf-checkbox"
                checked={chosenIds.includes(book.uuid)}
                onChange={() => choose(xor(chosenIds, [book.uuid]))}
              />
              <span class="rf-truncate">{book.name}</span>
              <FilingMarks item={book} />
            </label>
          </li>
        ))}
      </ul>
      <div class="rf-row">
        <Button onClick={() => choose(isAll ? [] : ids)}>{isAll ? t`Select none` : t`Select all`}</Button>
      </div>
      <SwitchField label={t`Change their folder`} {...draft.bind('moves')} />
      {moves && <FolderField label={t`Folder`} others={all} {...draft.bind('folder')} />}
      <TagsField label={t`Tags to add`} others={all} {...draft.bind('add')} />
      <TagsField label={t`Tags to remove`} others={chosen} {...draft.bind('remove')} />
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        <CancelButton draft={draft} close={close} />
        <Button variant="primary" busy={task.busy} disabled={chosen.length === 0} onClick={save}>
          {chosen.length === 1 ? t`Change 1 book` : t`Change ${chosen.length} books`}
        </Button>
      </div>
    </div>
  );
}
