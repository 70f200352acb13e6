import { routes } from '../../../shared/contract/routes';
import { errorMessage } from '../../../shared/errors/error-message';
import type { App } from '../../app';
import { onCharacterRenamed } from '../../host/chat/characters';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';

/** Keeps a character's default campaign through a rename. It is stored by avatar file name, which a rename changes. */
export function followRenamedCharacters({ backend, library }: App, signal: AbortSignal): void {
  onCharacterRenamed(async (from, to) => {
    const defaultCampaign = library.defaultCampaigns.peek().find(({ owner }) => owner === from);
    if (!defaultCampaign || from === to) return;
    try {
      await backend.call(routes.setDefaultCampaign, { body: { owner: to, campaignId: defaultCampaign.campaignId } });
      await backend.call(routes.setDefaultCampaign, { body: { owner: from, campaignId: null } });
    } catch (error) {
      notify('warning', t`Choose the renamed character’s default campaign again. ${errorMessage(error)}`);
    }
  }, signal);
}
