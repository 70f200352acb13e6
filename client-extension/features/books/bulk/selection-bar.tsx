import { reportFailure } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { Button, IconButton } from '../../../ui/controls/button';
import { entriesLabel } from '../../../ui/wording/labels';
import type { BookEditorState } from '../book-editor-state';
import { openBulkDialog } from './bulk-dialog';
import { EditMany } from './edit-many';
import { FindAndReplace } from './find-and-replace';
import { MoveOrCopy } from './move-or-copy';

export function openFindAndReplace(editor: BookEditorState, uids: readonly number[]): void {
  reportFailure(openBulkDialog(editor, uids, t`Find and replace in ${entriesLabel(uids.length)}`, FindAndReplace));
}

/** `hidden` is how many of the selected entries the search or a filter keeps out of the table. */
export function SelectionBar({
  editor,
  uids,
  hidden,
}: {
  editor: BookEditorState;
  uids: readonly number[];
  hidden: number;
}) {
  const count = entriesLabel(uids.length);
  const edit = () => reportFailure(openBulkDialog(editor, uids, t`Edit ${count}`, EditMany));
  const move = () => reportFailure(openBulkDialog(editor, uids, t`Move or copy ${count}`, MoveOrCopy));
  return (
    <section class="rf-selection-bar" aria-label={t`Selection`}>
      <div class="rf-row">
        <IconButton icon="fa-xmark" label={t`Clear the selection`} onClick={() => editor.select(uids, false)} />
        <strong>{t`${count} selected`}</strong>
        {hidden > 0 && <span class="rf-hint">{t`${hidden.toLocaleString()} not shown`}</span>}
      </div>
      <div class="rf-chips">
        <Button onClick={edit}>{t`Edit`}</Button>
        <Button onClick={() => openFindAndReplace(editor, uids)}>{t`Replace`}</Button>
        <Button onClick={move}>{t`Move or copy`}</Button>
        <Button variant="danger" onClick={() => reportFailure(editor.remove(uids))}>{t`Delete`}</Button>
      </div>
    </section>
  );
}
