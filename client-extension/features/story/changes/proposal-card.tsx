import { type Change, changeText, changeTitle } from '../../../../shared/story/change';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { Badge } from '../../../ui/display/badge';
import { ErrorNotice } from '../../../ui/display/notice';
import { TextDiff } from '../../../ui/display/text-diff';
import { useTask } from '../../../ui/hooks/use-task';
import { SourceQuote } from '../source-quote';
import type { StoryProps } from '../story-props';
import { accept, decide, previewOf } from './decisions';
import { editChange, hasUnsavedEdits } from './edit-change';
import { MisfitNotice } from './misfit-notice';

/** `type` is one of the user's entry types, or empty. */
export const newEntryLabel = (type: string): string => (type ? t`New: ${type}` : t`New entry`);

export function ProposalCard({ tracker, open, change }: StoryProps & { change: Change }) {
  const task = useTask();
  const entry = change.kind === 'amend' ? open.currentEntry(change.target) : undefined;
  const amended = previewOf(open, change);
  const after =
    amended && !amended.misfit && !entry?.locked
      ? amended.entry.content
      : [entry?.content, changeText(change)].join('\n').trim();
  const keys = change.kind === 'new' ? change.draft.keywords : change.amendment.aliases;
  const isOrphan = change.kind === 'amend' && !entry;
  return (
    <section class="rf-card rf-stack" aria-label={changeTitle(change)}>
      <div class="rf-row">
        <h3 class="rf-story-heading">{changeTitle(change)}</h3>
        {hasUnsavedEdits(change) && <Badge tone="warning">{t`Edits not saved`}</Badge>}
        {change.kind === 'new' && <Badge tone="success">{newEntryLabel(change.draft.type)}</Badge>}
        {change.kind === 'amend' && <Badge tone="info">{isOrphan ? t`Its entry is gone` : t`Change`}</Badge>}
      </div>
      {entry?.locked && <p class="rf-hint">{t`Its entry is locked. Unlock it in the editor to accept this.`}</p>}
      {amended && <MisfitNotice {...{ tracker, amended }} changes={[change]} />}
      <TextDiff bySentence before={entry?.content ?? ''} after={after} />
      {keys.length > 0 && <p class="rf-hint">{t`Keys: ${keys.join(', ')}`}</p>}
      <SourceQuote unfolded source={change.source} />
      {hasUnsavedEdits(change) && (
        <p class="rf-hint">{t`To accept it, open Edit and save or cancel what you typed.`}</p>
      )}
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        <Button onClick={() => task.run(() => decide(tracker, [change], 'dismiss'))}>{t`Dismiss`}</Button>
        <Button onClick={() => editChange(tracker, change)}>{t`Edit`}</Button>
        <Button
          variant="primary"
          busy={task.busy}
          disabled={isOrphan || entry?.locked || amended?.misfit !== undefined || hasUnsavedEdits(change)}
          onClick={() => task.run(() => accept(tracker, open, change))}
        >
          {t`Accept`}
        </Button>
      </div>
    </section>
  );
}
