import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { t } from '../../host/translate';
import { Button } from '../../ui/controls/button';
import { Tabs } from '../../ui/controls/tabs';
import { EmptyState } from '../../ui/display/empty-state';
import { ErrorNotice, Notice } from '../../ui/display/notice';
import { ProgressBar } from '../../ui/display/progress-bar';
import type { Chronicle } from './chronicle';
import { Journal } from './journal';
import { LineageField } from './lineage-field';
import { workInHand } from './model-work';
import { Overrides } from './overrides';
import { Review, waitingIn } from './review';
import { SceneList } from './scene-list';

const VIEWS = { review: Review, scenes: SceneList, overrides: Overrides, journal: Journal };
const selected = signal<keyof typeof VIEWS>('review');

export function StoryTab({ chronicle }: { chronicle: Chronicle }) {
  const open = chronicle.open.value;
  const error = chronicle.loadError.value;
  // Another extension may have changed the chat without a word.
  useEffect(() => chronicle.notePlay(), [chronicle]);
  if (!chronicle.app.library.campaign.value) return <NoCampaign chronicle={chronicle} />;

  const waiting = open ? waitingIn(open).length : 0;
  const View = VIEWS[selected.value];
  return (
    <div class="rf-page">
      {error !== undefined && (
        <ErrorNotice error={t`The story could not be loaded: ${error}`} onRetry={() => chronicle.refresh()} />
      )}
      {!open && error === undefined && <ProgressBar label={t`Loading the story`} />}
      {workInHand.value.map(({ label, cancel }) => (
        <Notice key={cancel} actions={<Button onClick={cancel}>{t`Stop`}</Button>}>{`${label}…`}</Notice>
      ))}
      {open && <LineageField {...{ chronicle, open }} />}
      {open && (
        <Tabs
          label={t`Story`}
          tabs={[
            { id: 'review', label: waiting > 0 ? t`Review (${waiting})` : t`Review` },
            { id: 'scenes', label: t`Scenes` },
            { id: 'overrides', label: t`Overrides` },
            { id: 'journal', label: t`Journal` },
          ]}
          selected={selected.value}
          onSelect={(id) => {
            selected.value = id;
          }}
        >
          <View key={open} {...{ chronicle, open }} />
        </Tabs>
      )}
    </div>
  );
}

function NoCampaign({ chronicle }: { chronicle: Chronicle }) {
  const showCampaigns = () => {
    chronicle.app.windowLocation.value = { tab: 'campaigns' };
  };
  return (
    <EmptyState
      icon="fa-clapperboard"
      title={t`This chat has no campaign`}
      hint={t`Scenes, recaps and the changes that a story makes belong to a campaign. Open a chat and choose one for it.`}
    >
      <Button variant="primary" onClick={showCampaigns}>{t`Choose a campaign`}</Button>
    </EmptyState>
  );
}
