import { computed, effect } from '@preact/signals';
import { errorMessage } from '../../../shared/text/error-message';
import { addMessageButton } from '../../host/message-buttons';
import { ruleOffMessages } from '../../host/message-rules';
import { notify } from '../../host/notices';
import { followSelection } from '../../host/selection';
import { t } from '../../host/translate';
import type { Chronicle } from './chronicle';

/** The buttons on each message, while the chat has a campaign, and a rule under each scene's last message. */
export function addChatControls(chronicle: Chronicle, lifetime: AbortSignal): void {
  const hasCampaign = computed(() => chronicle.app.library.campaign.value !== undefined);
  const stopButtons = effect(() => {
    if (!hasCampaign.value) return;
    const shown = new AbortController();
    addButtons(chronicle, shown.signal);
    return () => shown.abort();
  });
  const stopRules = effect(() => {
    const open = chronicle.open.value;
    if (!open?.story.scenes.length) return;
    return ruleOffMessages(open.story.scenes.flatMap(({ source }) => open.anchors.value.get(source.anchor) ?? []));
  });
  lifetime.addEventListener('abort', stopButtons);
  lifetime.addEventListener('abort', stopRules);
}

function addButtons(chronicle: Chronicle, signal: AbortSignal): void {
  const selectionIn = followSelection(signal);
  const report = (error: unknown) => notify('error', errorMessage(error));
  addMessageButton(
    {
      className: 'rf-write-entry',
      icon: 'fa-feather-pointed',
      label: t`Write a lore entry from the selected text`,
      place: 'folded',
      onClick(messageId) {
        const selected = selectionIn(messageId);
        import('./generate-dialog')
          .then((dialog) => dialog.generateFromChat(chronicle, messageId, selected))
          .catch(report);
      },
    },
    signal,
  );
  addMessageButton(
    {
      className: 'rf-end-scene',
      icon: 'fa-clapperboard',
      label: t`End the scene here`,
      place: 'folded',
      onClick: (messageId) =>
        import('./scenes').then(({ endScene }) => endScene(chronicle, { messageId })).catch(report),
    },
    signal,
  );
}
