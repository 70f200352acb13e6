import { useEffect } from 'preact/hooks';
import { chatMessages } from '../../host/chat/chat';
import { t } from '../../host/translate';
import { Button } from '../../ui/controls/button';
import { Tabs } from '../../ui/controls/tabs';
import { EmptyState } from '../../ui/display/empty-state';
import { ErrorNotice, Notice } from '../../ui/display/notice';
import { ProgressBar } from '../../ui/display/progress-bar';
import { CatchUpButton, CatchUpStatus } from './catch-up/catch-up-status';
import { pendingChanges } from './changes/decisions';
import { Overrides } from './changes/overrides';
import { Review } from './changes/review';
import { LineageField } from './chat/lineage-field';
import { Journal } from './journal/journal';
import { runningModelJobs } from './model-jobs';
import { SceneList } from './scenes/scene-list';
import { ShowHiddenButton } from './scenes/scenes-in-prompt';
import type { StoryTracker } from './story-tracker';
import { storyView } from './story-view';

const VIEWS = { review: Review, scenes: SceneList, overrides: Overrides, journal: Journal };

export function StoryTab({ tracker }: { tracker: StoryTracker }) {
  const open = tracker.open.value;
  const error = tracker.loadError.value;
  // Another extension may have changed the chat without emitting an event.
  useEffect(() => tracker.syncChat(), [tracker]);
  if (!tracker.app.library.campaign.value) return <NoCampaign tracker={tracker} />;

  const waiting = open ? pendingChanges(open).length : 0;
  const hasMisfits = open !== undefined && open.misfits(chatMessages()).length > 0;
  const View = VIEWS[storyView.value];
  return (
    <div class="rf-page">
      {error !== undefined && (
        <ErrorNotice error={t`The story could not be loaded: ${error}`} onRetry={() => tracker.refresh()} />
      )}
      {!open && error === undefined && <ProgressBar label={t`Loading the story`} />}
      {runningModelJobs.value.map(({ label, cancel }) => (
        <Notice key={cancel} actions={<Button onClick={cancel}>{t`Stop`}</Button>}>{`${label}…`}</Notice>
      ))}
      {open && <CatchUpStatus {...{ tracker, open }} />}
      {open && <LineageField {...{ tracker, open }} />}
      {open && (
        <Tabs
          label={t`Story`}
          tabs={[
            { id: 'review', label: waiting > 0 ? t`Review (${waiting})` : t`Review` },
            { id: 'scenes', label: t`Scenes` },
            { id: 'overrides', label: hasMisfits ? `${t`Changed lore`} ⚠` : t`Changed lore` },
            { id: 'journal', label: t`Journal` },
          ]}
          selected={storyView.value}
          onSelect={(id) => {
            storyView.value = id;
          }}
        >
          <View key={open} {...{ tracker, open }} />
        </Tabs>
      )}
    </div>
  );
}

function NoCampaign({ tracker }: { tracker: StoryTracker }) {
  if (tracker.app.library.campaignUnavailable.value) {
    const hint = t`This chat’s campaign and its story appear here as soon as it is.`;
    return <EmptyState icon="fa-plug-circle-exclamation" title={t`The library is not loaded`} hint={hint} />;
  }
  const showCampaigns = () => {
    tracker.app.windowLocation.value = { tab: 'campaigns' };
  };
  return (
    <EmptyState
      icon="fa-clapperboard"
      title={t`This chat has no campaign`}
      hint={t`A campaign is one story, over one or more chats. It keeps the scenes, their recaps (short summaries) and the changes to the lore. Choose one for this chat, or catch up: that makes one, and finds the scenes and lore of what you have played.`}
    >
      <Button onClick={showCampaigns}>{t`Choose a campaign`}</Button>
      <CatchUpButton tracker={tracker} variant="primary" />
      <ShowHiddenButton />
    </EmptyState>
  );
}
