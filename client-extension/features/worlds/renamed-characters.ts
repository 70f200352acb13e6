import { routes } from '../../../shared/contract/routes';
import { errorMessage } from '../../../shared/errors/error-message';
import type { App } from '../../app';
import { onCharacterRenamed } from '../../host/chat/characters';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';

/** A default campaign belongs to a character's file, whose name changes with the character's. */
export function followRenamedCharacters({ backend, library }: App, signal: AbortSignal): void {
  onCharacterRenamed(async (from, to) => {
    const preset = library.defaultCampaigns.peek().find(({ owner }) => owner === from);
    if (!preset || from === to) return;
    try {
      await backend.call(routes.setDefaultCampaign, { body: { owner: to, campaignId: preset.campaignId } });
      await backend.call(routes.setDefaultCampaign, { body: { owner: from, campaignId: null } });
    } catch (error) {
      notify('warning', t`Choose the renamed character’s default campaign again. ${errorMessage(error)}`);
    }
  }, signal);
}
