import { reject } from 'lodash-es';
import { type Change, changeText, changeTitle } from '../../../../shared/story/change';
import { inStoryOrder } from '../../../../shared/story/overlay';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { Paged } from '../../../ui/controls/paged';
import { Badge } from '../../../ui/display/badge';
import { EmptyState } from '../../../ui/display/empty-state';
import { ErrorNotice } from '../../../ui/display/notice';
import { TextDiff } from '../../../ui/display/text-diff';
import { useTask } from '../../../ui/hooks/use-task';
import { openGenerator } from '../generate/generate-dialog';
import type { OpenStory } from '../open-story';
import { SourceQuote } from '../source-quote';
import type { StoryProps } from '../story-props';
import { accept, decide, previewOf } from './decisions';
import { editChange, hasUnsavedEdits } from './edit-change';
import { earlierUnread, findChangesNow, findEarlierChanges } from './find-changes';
import { MisfitNotice } from './mend-change';

const proposedIn = ({ story }: OpenStory) => story.changes.filter(({ status }) => status === 'proposed');

export function pendingChanges(open: OpenStory): Change[] {
  return inStoryOrder(proposedIn(open), open.order);
}

export function Review({ tracker, open }: StoryProps) {
  const search = useTask();
  const all = useTask();
  const pending = pendingChanges(open);
  const earlier = earlierUnread(open).length;
  const elsewhere = proposedIn(open).length - pending.length;
  return (
    <div class="rf-stack">
      <div class="rf-row">
        <Button icon="fa-magnifying-glass" busy={search.busy} onClick={() => search.run(() => findChangesNow(tracker))}>
          {t`Look for changes`}
        </Button>
        <Button icon="fa-feather-pointed" onClick={() => openGenerator(tracker, {})}>{t`Write an entry`}</Button>
        {pending.length > 1 && (
          <Button
            icon="fa-check-double"
            busy={all.busy}
            onClick={() =>
              all.run(() => accept(tracker, open, reject(pending, hasUnsavedEdits), { onlyFitting: true }))
            }
          >
            {t`Accept all`}
          </Button>
        )}
      </div>
      <ErrorNotice error={search.error ?? all.error} />
      {pending.length === 0 && (
        <EmptyState
          icon="fa-inbox"
          title={t`Nothing to review`}
          hint={t`“Look for changes” has the model read the latest messages for new people, places and events. Settings can make it do so by itself.`}
        />
      )}
      <Paged items={pending}>
        {(shown) => shown.map((change) => <ProposalCard key={change.id} {...{ tracker, open, change }} />)}
      </Paged>
      {earlier > 0 && (
        <div class="rf-row">
          <p class="rf-hint rf-grow">{t`Earlier messages that no search has read: ${earlier}.`}</p>
          <Button disabled={search.busy} onClick={() => search.run(() => findEarlierChanges(tracker))}>
            {t`Look further back`}
          </Button>
        </div>
      )}
      {elsewhere > 0 && <p class="rf-hint">{t`Waiting on other swipes and branches: ${elsewhere}.`}</p>}
    </div>
  );
}

function ProposalCard({ tracker, open, change }: StoryProps & { change: Change }) {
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
        {change.kind === 'new' && <Badge tone="success">{t`New ${change.draft.type || t`entry`}`}</Badge>}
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
          onClick={() => task.run(() => accept(tracker, open, [change]))}
        >
          {t`Accept`}
        </Button>
      </div>
    </section>
  );
}
