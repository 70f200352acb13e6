import { useMemo } from 'preact/hooks';
import { translatedList } from '../../../../shared/errors/message';
import type { EntryFields } from '../../../../shared/lore/entry';
import { keys } from '../../../backend/queries/keys';
import { t } from '../../../host/translate';
import { isNativeId } from '../../../library/book-id';
import { bookEdits } from '../../../library/edits/book-edits';
import { Button } from '../../../ui/controls/button';
import { openDialog } from '../../../ui/dialogs/dialog';
import { Collapsible } from '../../../ui/display/collapsible';
import { EmptyState } from '../../../ui/display/empty-state';
import { ErrorNotice } from '../../../ui/display/notice';
import { ProgressBar } from '../../../ui/display/progress-bar';
import { useQuery } from '../../../ui/hooks/use-query';
import { useTask } from '../../../ui/hooks/use-task';
import { timeLabel } from '../../../ui/wording/labels';
import type { BookEditorState } from '../book-editor-state';
import { EntryDiff } from './entry-diff';
import { differingSettings, SETTINGS } from './settings';

export function openHistory(editor: BookEditorState, uid: number, title: string): void {
  openDialog({
    title: t`History of “${title}”`,
    content: (close) => <History editor={editor} uid={uid} close={close} />,
  });
}

function differences(version: EntryFields, current: EntryFields): string {
  return translatedList(differingSettings(version, current).map((setting) => SETTINGS[setting].label));
}

function History({ editor, uid, close }: { editor: BookEditorState; uid: number; close(): void }) {
  const { backend } = editor.app;
  const edits = bookEdits(editor.app);
  const params = { uuid: editor.uuid, uid };
  const task = useTask();
  // Drafts are sent outside the fetch: each write restarts it, so a draft that stays unconfirmed would loop for ever.
  const draftsSent = useMemo(() => editor.outbox.flush(), [editor]);
  const { value, error } = useQuery(backend, {
    key: [...keys.entryHistory(), params],
    async fetch() {
      await draftsSent;
      return Promise.all([edits.getEntry(editor.uuid, uid), edits.entryHistory(editor.uuid, uid)]);
    },
  });
  const restore = (id: number) => task.run(() => edits.restoreVersion(editor.uuid, uid, id).then(close));

  if (!value) return error ? <ErrorNotice error={error} /> : <ProgressBar label={t`Loading the history`} />;
  const [current, stored] = value;
  // Restoring a version keeps the entry's `displayIndex`, so that field is not shown as a difference.
  const { displayIndex } = current;
  const versions = stored.map((version) => ({ ...version, entry: { ...version.entry, displayIndex } }));
  if (versions.length === 0) {
    const hint = t`Edit the entry, and the version that you replace is kept here.`;
    return <EmptyState icon="fa-clock-rotate-left" title={t`No earlier versions`} hint={hint} />;
  }
  return (
    <div class="rf-stack">
      <p class="rf-hint">{t`Each version is compared with the entry as it is now. Struck-out words have gone since; underlined words are new.`}</p>
      <ErrorNotice error={task.error} />
      <div>
        {versions.map(({ id, savedAt, entry }, index) => (
          <Collapsible
            key={id}
            startsOpen={index === 0}
            title={isNativeId(editor.uuid) ? t`Until ${timeLabel(savedAt)}` : timeLabel(savedAt)}
            note={differences(entry, current)}
          >
            <EntryDiff before={entry} after={current} />
            <div class="rf-actions">
              <Button
                icon="fa-clock-rotate-left"
                busy={task.busy}
                onClick={() => restore(id)}
              >{t`Restore this version`}</Button>
            </div>
          </Collapsible>
        ))}
      </div>
    </div>
  );
}
