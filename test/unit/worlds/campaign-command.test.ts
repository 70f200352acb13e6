import { expect, test } from 'vitest';
import { campaignCommand } from '../../../client-extension/features/worlds/campaign-command';
import { routes } from '../../../shared/contract/routes';
import { aHarbour } from '../library/harbour';

async function aCommand(ready = async () => {}) {
  const harbour = await aHarbour();
  const { backend, library, world } = harbour;
  const command = campaignCommand({ library, generation: { ready } });
  return {
    ...harbour,
    run: (name: string) => command.run(name, {}),
    suggestions: () => command.argument?.suggest?.() ?? [],
    addCampaign: (name: string) => backend.call(routes.createCampaign, { body: { worldId: world.id, name } }),
  };
}

test('a chat that is opened while the command looks for its campaign stays as it was', async () => {
  const { run, openChat, host } = await aCommand();
  const running = run('Winter');
  openChat({});
  await expect(running).rejects.toThrow('Another chat was opened');
  expect(host.chatMetadata).toEqual({});
});

test('a book that cannot be loaded is an error, and the chat stays bound', async () => {
  const { run, backend, library, campaign, network } = await aCommand();
  const { uuid } = await backend.call(routes.createBook, { body: { name: 'Tides' } });
  await backend.call(routes.assignToCampaign, { params: { id: campaign.id }, body: { add: [uuid] } });
  network.intercept = (address) => (address.endsWith('/compact') ? Promise.reject(new TypeError('reset')) : undefined);
  await expect(run('Winter')).rejects.toThrow('“Tides” could not be loaded');
  expect(library.campaign.value?.name).toBe('Winter');
});

test('unbinding waits for no lore, and takes any letter case', async () => {
  const { run, library, campaign } = await aCommand(() => new Promise(() => {}));
  for (const word of ['none', 'None']) {
    await library.bind(campaign);
    expect(await run(word)).toBe('');
    expect(library.campaign.value).toBeUndefined();
  }
});

test('every suggestion can be typed as it is, and binds its own campaign', async () => {
  const { run, library, campaign, suggestions, addCampaign } = await aCommand();
  const names = ['The Long Ebb', 'None', 'none', 'Winter', `#${campaign.id}`, 'a|b', '{{user}}', '"Ebb" tide', 'x=1'];
  for (const name of names) await addCampaign(name);
  const offered = suggestions().slice(0, -1);
  expect(offered).toContain('The Long Ebb');
  expect(offered.filter((name) => /[|{"=]/.test(name))).toEqual([]);
  const bound = [];
  for (const name of offered) {
    await run(name);
    bound.push(library.campaign.value);
  }
  expect(bound).toEqual(library.campaigns.value);
});
