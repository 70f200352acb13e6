import { routes } from '../../../shared/contract/routes';
import { errorMessage } from '../../../shared/errors/error-message';
import { sameCharacterName } from '../../../shared/lore/character-name';
import type { App } from '../../app';
import { characterFile, installedCharacters } from '../../host/chat/characters';
import { fetchCard } from '../../host/lore/card-books';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';

async function moveDefaultCampaign({ backend, library }: App, from: string, to: string): Promise<void> {
  const campaignId = library.defaultCampaigns.peek().find(({ owner }) => owner === `character:${from}`)?.campaignId;
  if (campaignId === undefined) return;
  await backend.call(routes.setDefaultCampaign, { body: { owner: `character:${to}`, campaignId } });
  await backend.call(routes.setDefaultCampaign, { body: { owner: `character:${from}`, campaignId: null } });
}

/** SillyTavern announces a rename before it reloads its characters, so its list still has the old name. */
async function renameKnownTo({ backend }: App, from: string, to: string): Promise<void> {
  const characters = installedCharacters();
  const old = characters.find(({ avatar }) => avatar === from)?.name;
  if (!old) return;
  const hasNamesake = characters.some(({ avatar, name }) => avatar !== from && sameCharacterName(name, old));
  const { name } = await fetchCard(to);
  await backend.call(routes.renameKnownTo, { body: { from: old, to: hasNamesake ? [old, name] : [name] } });
}

/** Follows a rename in the library: default campaigns, character filters and who knows a fragment. `from` and `to` are avatars. */
export async function followRenamedCharacter(app: App, from: string, to: string): Promise<void> {
  if (!app.backend.hasLibrary.peek()) return;
  const warn = (advice: string) => (error: unknown) => notify('warning', `${advice} ${errorMessage(error)}`);
  const body = { from: characterFile(from), to: characterFile(to) };
  await Promise.all([
    moveDefaultCampaign(app, from, to).catch(warn(t`Choose the renamed character’s default campaign again.`)),
    renameKnownTo(app, from, to).catch(warn(t`A fragment’s “Known only to” may still have the old name.`)),
    app.backend
      .call(routes.renameCharacter, { body })
      .catch(warn(t`Character filters may still name “${body.from}”. The check-up lists them.`)),
  ]);
}
