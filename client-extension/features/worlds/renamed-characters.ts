import { routes } from '../../../shared/contract/routes';
import { errorMessage } from '../../../shared/errors/error-message';
import type { App } from '../../app';
import { characterFile } from '../../host/chat/characters';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';

async function moveDefaultCampaign({ backend, library }: App, from: string, to: string): Promise<void> {
  const campaignId = library.defaultCampaigns.peek().find(({ owner }) => owner === `character:${from}`)?.campaignId;
  if (campaignId === undefined) return;
  await backend.call(routes.setDefaultCampaign, { body: { owner: `character:${to}`, campaignId } });
  await backend.call(routes.setDefaultCampaign, { body: { owner: `character:${from}`, campaignId: null } });
}

/** Follows a rename in a character's default campaign and in the library's character filters, which both go by avatar file name. */
export async function followRenamedCharacter(app: App, from: string, to: string): Promise<void> {
  if (!app.backend.hasLibrary.peek()) return;
  const warn = (advice: string) => (error: unknown) => notify('warning', `${advice} ${errorMessage(error)}`);
  const body = { from: characterFile(from), to: characterFile(to) };
  await Promise.all([
    moveDefaultCampaign(app, from, to).catch(warn(t`Choose the renamed character’s default campaign again.`)),
    app.backend
      .call(routes.renameCharacter, { body })
      .catch(warn(t`Character filters may still name “${body.from}”. The check-up lists them.`)),
  ]);
}
