import { type Change, type ChangeContent, changeText, changeTitle } from '../../../../shared/story/change';
import { usefulKeywords } from '../../../../shared/story/entities/keywords';
import { GENERATED_LIMITS, KEYWORDS } from '../../../../shared/story/limits';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { TextArea, TextField } from '../../../ui/controls/fields';
import { openDialog } from '../../../ui/dialogs/dialog';
import { ErrorNotice } from '../../../ui/display/notice';
import { CancelButton, DraftNotice } from '../../../ui/drafts/draft-notice';
import { draftNamed } from '../../../ui/drafts/drafts';
import { useFormDraft } from '../../../ui/drafts/use-form-draft';
import { useTask } from '../../../ui/hooks/use-task';
import type { StoryTracker } from '../story-tracker';
import { changeDraftName, rewrite } from './decisions';

export const hasUnsavedEdits = (change: Change): boolean => draftNamed(changeDraftName(change)).value !== undefined;

export function editChange(tracker: StoryTracker, change: Change): void {
  openDialog({
    title: t`Edit “${changeTitle(change)}”`,
    content: (close) => <ChangeForm {...{ tracker, change, close }} />,
  });
}

function ChangeForm({ tracker, change, close }: { tracker: StoryTracker; change: Change; close(): void }) {
  const isNew = change.kind === 'new';
  const draft = useFormDraft(changeDraftName(change), {
    title: changeTitle(change),
    text: changeText(change),
    list: isNew ? change.draft.keywords.join(', ') : change.amendment.outdated.join('\n'),
  });
  const { title, text, list } = draft.values;
  const task = useTask();
  const items = list.split(isNew ? /[,，、\n]/ : '\n').flatMap((item) => item.trim() || []);
  const keywords = usefulKeywords(items);
  const { min, max } = KEYWORDS;
  const miscounted = isNew && (keywords.length < min || keywords.length > max);
  const isUntitled = isNew && title.trim() === '';
  const isEmpty = text.trim() === '' && (isNew || items.length === 0);

  const edited: ChangeContent = isNew
    ? { ...change, draft: { ...change.draft, title: title.trim(), content: text.trim(), keywords } }
    : { ...change, amendment: { ...change.amendment, addition: text.trim(), outdated: items } };
  const save = () => task.run(() => rewrite(tracker, change, edited).then(draft.markSaved).then(close));
  return (
    <div class="rf-stack">
      <DraftNotice draft={draft} />
      {isNew && (
        <TextField
          label={t`Title`}
          maxLength={GENERATED_LIMITS.title}
          error={isUntitled ? t`It needs a title.` : undefined}
          {...draft.bind('title')}
        />
      )}
      <TextArea autofocus rows={6} label={isNew ? t`Content` : t`Text to add`} {...draft.bind('text')} />
      <TextArea
        rows={3}
        label={isNew ? t`Primary Keywords` : t`Text to strike out`}
        hint={isNew ? t`Separated by commas.` : t`One a line, exactly as the entry has them.`}
        error={miscounted ? t`It needs ${min} to ${max} different keywords, and has ${keywords.length}.` : undefined}
        {...draft.bind('list')}
      />
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        <CancelButton draft={draft} close={close} />
        <Button variant="primary" busy={task.busy} disabled={miscounted || isUntitled || isEmpty} onClick={save}>
          {t`Save`}
        </Button>
      </div>
    </div>
  );
}
