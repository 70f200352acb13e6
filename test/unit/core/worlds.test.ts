import { expect, test } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { startPlugin } from '../../support/plugin';
import { aBook, aCampaign, bookNames, refusal } from './builders';

test('books are assigned once each, in order, and can be reordered and removed', async () => {
  const plugin = await startPlugin();
  const { campaign } = await aCampaign(plugin);
  const [a, b, c] = (await Promise.all([aBook(plugin), aBook(plugin), aBook(plugin)])).map(({ uuid }) => uuid);
  const assigned = async (body) => (await plugin.call(routes.assignToCampaign, { params: campaign, body })).lorebooks;
  expect(await assigned({ add: [c, a, c] })).toEqual([c, a]);
  expect(await assigned({ add: [b, c] })).toEqual([c, a, b]);
  expect(await assigned({ order: [b, 'unassigned', a] })).toEqual([b, a, c]);
  await expect(assigned({ remove: [a], add: ['unknown'] })).rejects.toMatchObject(refusal(404, 'unknown'));
  expect(await assigned({ remove: [b] })).toEqual([a, c]);
});

test("renaming a campaign keeps its world state, and a world's campaigns can be listed alone", async () => {
  const plugin = await startPlugin();
  const { world, campaign } = await aCampaign(plugin);
  await aCampaign(plugin);
  await plugin.call(routes.updateCampaign, { params: campaign, body: { worldState: 'Flooded' } });
  await plugin.call(routes.updateCampaign, { params: campaign, body: { name: 'High tide' } });
  await plugin.call(routes.updateWorld, { params: world, body: { name: 'Brine' } });
  const campaigns = await plugin.call(routes.listCampaigns, { query: { worldId: world.id } });
  expect(campaigns).toEqual([{ ...campaign, name: 'High tide', worldState: 'Flooded' }]);
  expect((await plugin.call(routes.getWorld, { params: world })).name).toBe('Brine');
});

test('deleting a world takes its campaigns and their defaults, leaves its books, and frees no id', async () => {
  const plugin = await startPlugin();
  const { world, campaign } = await aCampaign(plugin);
  await plugin.call(routes.assignToWorld, { params: world, body: { add: [(await aBook(plugin)).uuid] } });
  await plugin.call(routes.setDefaultCampaign, { body: { owner: 'group:17', campaignId: campaign.id } });
  await plugin.call(routes.deleteWorld, { params: world });
  expect(await plugin.call(routes.library)).toMatchObject({ worlds: [], campaigns: [], defaultCampaigns: [] });
  expect(await bookNames(plugin)).toEqual(['Harbour']);
  expect(await aCampaign(plugin)).toMatchObject({ world: { id: world.id + 1 }, campaign: { id: campaign.id + 1 } });
});

test('a character has one default campaign, which can be replaced and cleared', async () => {
  const plugin = await startPlugin();
  const [first, second] = [await aCampaign(plugin), await aCampaign(plugin)];
  const owner = 'character:Ferry Keeper.png';
  const set = (campaignId) => plugin.call(routes.setDefaultCampaign, { body: { owner, campaignId } });
  await set(first.campaign.id);
  expect(await set(second.campaign.id)).toEqual([{ owner, campaignId: second.campaign.id }]);
  await expect(set(99)).rejects.toMatchObject(refusal(404, 'campaign 99'));
  expect(await set(null)).toEqual([]);
});
