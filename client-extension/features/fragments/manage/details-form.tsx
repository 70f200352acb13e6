import { isEmpty, pick } from 'lodash-es';
import { routes } from '../../../../shared/contract/routes';
import { MAX_TITLE_LENGTH } from '../../../../shared/fragments/fragment';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { TextField } from '../../../ui/controls/fields';
import { confirm } from '../../../ui/dialogs/ask';
import { ErrorNotice } from '../../../ui/display/notice';
import { CancelButton, DraftNotice } from '../../../ui/drafts/draft-notice';
import { discardDraft } from '../../../ui/drafts/drafts';
import { useFormDraft } from '../../../ui/drafts/use-form-draft';
import { useTask } from '../../../ui/hooks/use-task';
import type { FragmentProps } from '../fragment-store';
import { EntryPicker } from './entry-picker';
import { TurnSizeField } from './turn-size-field';

const draftNameOf = (fragmentId: number) => `fragment:${fragmentId}`;

interface Props extends FragmentProps {
  /** Set in a dialog that is done once the action is. */
  close?(): void;
}

export function DetailsForm({ store, fragment, close, showsSpoilers = false }: Props & { showsSpoilers?: boolean }) {
  const draft = useFormDraft(draftNameOf(fragment.id), pick(fragment, 'title', 'chunksPerTurn', 'entry'));
  const task = useTask();
  const save = (event: Event) => {
    event.preventDefault();
    void task.run(() => store.update(fragment.id, draft.edits).then(draft.markSaved).then(close));
  };
  const canSave = draft.values.title.trim() !== '' && (close !== undefined || !isEmpty(draft.edits));
  return (
    <form class="rf-stack" onSubmit={save}>
      <DraftNotice draft={draft} />
      <TextField
        autofocus={close !== undefined}
        label={t`Title`}
        maxLength={MAX_TITLE_LENGTH}
        {...draft.bind('title')}
      />
      <TurnSizeField {...draft.bind('chunksPerTurn')} />
      <EntryPicker store={store} showsSpoilers={showsSpoilers} {...draft.bind('entry')} />
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        {close && <CancelButton draft={draft} close={close} />}
        <Button type="submit" variant="primary" busy={task.busy} disabled={!canSave}>{t`Save`}</Button>
      </div>
    </form>
  );
}

export function DeleteButton({ store, fragment: { id, title }, close }: Props) {
  async function remove(): Promise<void> {
    const isDeleted = await confirm({
      title: t`Delete ${title}?`,
      message: t`It goes to the trash with its file, every campaign’s progress and the answers that cite it. What is sealed stays sealed. You can restore it under “Back up & restore”.`,
      action: t`Delete`,
      danger: true,
      submit: () =>
        store.app.backend.call(routes.deleteFragment, { params: { id } }).then(() => discardDraft(draftNameOf(id))),
    });
    if (isDeleted) close?.();
  }
  return <Button icon="fa-trash" variant="danger" onClick={remove}>{t`Delete`}</Button>;
}
