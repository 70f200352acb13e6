import { expect, test } from 'vitest';
import { followRenamedCharacters } from '../../../client-extension/features/worlds/renamed-characters';
import { routes } from '../../../shared/contract/routes';
import { aHarbour } from '../library/harbour';

test('a renamed character keeps its default campaign, and leaves none under its old name', async () => {
  const page = await aHarbour();
  const { backend, library, campaign, host, signal } = page;
  await backend.call(routes.setDefaultCampaign, { body: { owner: 'character:Marlow.png', campaignId: campaign.id } });
  followRenamedCharacters(page, signal);
  await host.eventSource.emit('renamed', 'Marlow.png', 'Captain.png');
  expect(library.defaultCampaigns.value).toEqual([{ owner: 'character:Captain.png', campaignId: campaign.id }]);
});
