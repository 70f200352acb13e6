import { expect, test } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { startCore } from '../../support/core/start-core';
import { aBook, aCampaign, bookNames, refusal } from './builders';

test('books are assigned once each, in order, and can be reordered and removed', async () => {
  const core = await startCore();
  const { campaign } = await aCampaign(core);
  const [a, b, c] = (await Promise.all([aBook(core), aBook(core), aBook(core)])).map(({ uuid }) => uuid);
  const assigned = async (body) => (await core.call(routes.assignToCampaign, { params: campaign, body })).lorebooks;
  expect(await assigned({ add: [c, a, c] })).toEqual([c, a]);
  expect(await assigned({ add: [b, c] })).toEqual([c, a, b]);
  expect(await assigned({ order: [b, 'unassigned', a] })).toEqual([b, a, c]);
  await expect(assigned({ remove: [a], add: ['unknown'] })).rejects.toMatchObject(refusal(404, 'unknown'));
  expect(await assigned({ remove: [b] })).toEqual([a, c]);
});

test("renaming a campaign keeps its world state, and a world's campaigns can be listed alone", async () => {
  const core = await startCore();
  const { world, campaign } = await aCampaign(core);
  await aCampaign(core);
  await core.call(routes.updateCampaign, { params: campaign, body: { worldState: 'Flooded' } });
  await core.call(routes.updateCampaign, { params: campaign, body: { name: 'High tide' } });
  await core.call(routes.updateWorld, { params: world, body: { name: 'Brine' } });
  const campaigns = await core.call(routes.listCampaigns, { query: { worldId: world.id } });
  expect(campaigns).toEqual([{ ...campaign, name: 'High tide', worldState: 'Flooded' }]);
  expect((await core.call(routes.getWorld, { params: world })).name).toBe('Brine');
});

test('deleting a world takes its campaigns and their defaults, leaves its books, and frees no id', async () => {
  const core = await startCore();
  const { world, campaign } = await aCampaign(core);
  await core.call(routes.assignToWorld, { params: world, body: { add: [(await aBook(core)).uuid] } });
  await core.call(routes.setDefaultCampaign, { body: { owner: 'group:17', campaignId: campaign.id } });
  await core.call(routes.deleteWorld, { params: world });
  expect(await core.call(routes.library)).toMatchObject({ worlds: [], campaigns: [], defaultCampaigns: [] });
  expect(await bookNames(core)).toEqual(['Harbour']);
  expect(await aCampaign(core)).toMatchObject({ world: { id: world.id + 1 }, campaign: { id: campaign.id + 1 } });
});

test('a character has one default campaign, which can be replaced and cleared', async () => {
  const core = await startCore();
  const [first, second] = [await aCampaign(core), await aCampaign(core)];
  const owner = 'character:Ferry Keeper.png';
  const set = (campaignId) => core.call(routes.setDefaultCampaign, { body: { owner, campaignId } });
  await set(first.campaign.id);
  expect(await set(second.campaign.id)).toEqual([{ owner, campaignId: second.campaign.id }]);
  await expect(set(99)).rejects.toMatchObject(refusal(404, 'campaign 99'));
  expect(await set(null)).toEqual([]);
});
