import { routes } from '../../../../shared/contract/routes';
import { SAMPLE_FILES } from '../../../../shared/packs/sample-files';
import type { App } from '../../../app';
import { fetchBuildFile } from '../../../host/build-files';
import { chatOwner } from '../../../host/chat/chat';
import { openNewChatWith } from '../../../host/chat/open-chat';
import { panelCoversChat } from '../../../host/page/side-panel';

/** Imports the sample world, and starts a campaign of it in a new chat with its narrator. */
export async function playSample(app: App): Promise<void> {
  const { backend, library } = app;
  const [pack, narrator] = await Promise.all([
    fetchBuildFile(SAMPLE_FILES.pack).then((response) => response.blob()),
    fetchBuildFile(SAMPLE_FILES.narrator).then((response) => response.json()),
  ]);
  // The chat comes first: it is the step that SillyTavern may refuse, and a second try must not import a second world.
  await openNewChatWith(narrator);
  const owner = chatOwner();
  await library.bindWhenResolved(async () => {
    const world = await backend.call(routes.importPack, { query: { uniqueNames: true }, body: pack });
    const campaign = await backend.call(routes.createCampaign, { body: { worldId: world.id, name: world.name } });
    if (owner) await backend.call(routes.setDefaultCampaign, { body: { owner: owner.key, campaignId: campaign.id } });
    return campaign;
  });
  // The greeting sets the mystery, so the player must see it before the fragments.
  if (panelCoversChat()) app.sideLocation.value = undefined;
}
