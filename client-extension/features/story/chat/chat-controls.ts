import { computed, effect } from '@preact/signals';
import { addMessageButton } from '../../../host/chat/message-buttons';
import { drawDividersUnder } from '../../../host/chat/message-dividers';
import { trackSelection } from '../../../host/chat/selection';
import { reportFailure } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import type { StoryTracker } from '../story-tracker';

/** Adds buttons to each message while the chat has a campaign, and a line under each scene's last message. */
export function addChatControls(tracker: StoryTracker, lifetime: AbortSignal): void {
  const hasCampaign = computed(() => tracker.app.library.campaign.value !== undefined);
  const stopButtons = effect(() => {
    if (!hasCampaign.value) return;
    const shown = new AbortController();
    addButtons(tracker, shown.signal);
    return () => shown.abort();
  });
  const stopDividers = effect(() => {
    const open = tracker.open.value;
    if (!open?.story.scenes.length) return;
    return drawDividersUnder(open.story.scenes.flatMap(({ source }) => open.anchors.value.get(source.anchor) ?? []));
  });
  lifetime.addEventListener('abort', stopButtons);
  lifetime.addEventListener('abort', stopDividers);
}

function addButtons(tracker: StoryTracker, signal: AbortSignal): void {
  const selectionIn = trackSelection(signal);

  addMessageButton(
    {
      className: 'rf-write-entry',
      icon: 'fa-feather-pointed',
      label: t`Write a lore entry from the selected text`,
      placement: 'folded',
      onClick(messageId) {
        const selected = selectionIn(messageId);
        reportFailure(
          import('../generate/generate-dialog').then((view) => view.generateFromChat(tracker, messageId, selected)),
        );
      },
    },
    signal,
  );
  addMessageButton(
    {
      className: 'rf-end-scene',
      icon: 'fa-clapperboard',
      label: t`End the scene here`,
      placement: 'folded',
      onClick: (messageId) =>
        reportFailure(import('../scenes/scene-breaks').then(({ endScene }) => endScene(tracker, { messageId }))),
    },
    signal,
  );
}
