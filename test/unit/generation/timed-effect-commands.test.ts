import { expect, test, vi } from 'vitest';
import { aLibraryBook, withCampaign } from './campaign-host';
import { FakeHost } from './fake-host';

vi.mock('../../../client-extension/host/lore/world-info-modules', () => ({
  loadWorldInfoModules: async () => {},
  worldInfoModules: () => FakeHost.modules,
}));
vi.mock('../../../client-extension/host/lore/files/world-info-files', () => ({
  worldInfoNames: async () => ['Harbour'],
}));

async function aHost(fields, { rules = 'roleforge', name = 'Cave', native = [] } = {}) {
  const host = new FakeHost(native);
  const { commands } = host.SlashCommandParser;
  for (const command of ['get', 'set']) commands[`wi-${command}-timed-effect`] = { callback: () => 'the host' };
  await withCampaign(host, [aLibraryBook(name, [{ key: ['ferry'], content: 'Ferry.', ...fields }], rules)]);
  const warnings = [];
  vi.stubGlobal('toastr', { warning: (text) => warnings.push(text), success: () => {} });
  const named = { file: name, effect: 'sticky' };
  const get = (more = {}, uid = '0') => commands['wi-get-timed-effect'].callback({ ...named, ...more }, uid);
  const set = (state, more = {}) => commands['wi-set-timed-effect'].callback({ ...named, uid: '0', ...more }, state);
  const isIn = async () => (await host.say('Hello.')).length > 0;
  return { host, get, set, isIn, warnings };
}

test.each([
  ['roleforge', 2, ['2', '2', '1', '0']],
  ['sillytavern', 6, ['6', '5', '3', '1']],
])('under %s rules the answer counts down from the scan that starts the timer', async (rules, sticky, expected) => {
  const { host, get, warnings } = await aHost({ sticky }, { rules });
  const answers = [];
  const ask = async () => answers.push(await get({ format: 'number' }));
  expect(await get()).toBe('false');

  host.once('WORLD_INFO_ACTIVATED', ask);
  for (const text of ['The ferry.', 'Hello.', 'Hello.']) await host.say(text).then(ask);

  expect(answers).toEqual(expected);
  expect(warnings).toEqual([]);
});

test('a timer that is switched on lasts as many replies as the entry states, and one switched off ends', async () => {
  const { get, set, isIn } = await aHost({ sticky: 2 });
  await set('on');
  expect(await get()).toBe('true');
  expect([await isIn(), await isIn(), await isIn()]).toEqual([true, true, false]);

  await set('toggle');
  expect(await isIn()).toBe(true);
  await set('toggle');
  expect([await get(), await isIn()]).toEqual(['false', false]);
});

test('a cooldown that is switched on keeps the entry out', async () => {
  const { host, set } = await aHost({ cooldown: 1 });
  await set('on', { effect: 'cooldown' });
  expect([await host.say('The ferry.'), await host.say('The ferry.')]).toEqual([[], [0]]);
});

test('a timer stays ended when the next reply is swiped, and when it was ended before the reply came', async () => {
  const { host, set, isIn } = await aHost({ sticky: 9 });
  await host.say('The ferry.');
  await set('off');
  await host.say('Hello.');
  expect(await host.request('swipe')).toEqual([]);

  host.once('WORLD_INFO_ACTIVATED', () => set('off'));
  expect(await host.say('The ferry.')).toEqual([0]);
  expect(await isIn()).toBe(false);
});

test('a timer whose generation failed is not reported', async () => {
  const { host, get } = await aHost({ sticky: 2 });
  host.type('The ferry.');
  await host.request();
  await host.eventSource.emit('GENERATION_ENDED');
  expect(await get()).toBe('false');
});

test("SillyTavern answers for its own books, and for a copy's original while that is active", async () => {
  const copyAlone = await aHost({ sticky: 2 }, { name: 'Harbour' });
  expect([await copyAlone.get(), await copyAlone.get({ file: 'Other' })]).toEqual(['false', 'the host']);

  const both = await aHost(
    { sticky: 2 },
    { name: 'Harbour', native: [{ key: ['ferry'], content: 'Ferry.', sticky: 4 }] },
  );
  expect([await both.get(), await both.set('on')]).toEqual(['the host', 'the host']);
  both.host.type('The ferry.');
  await both.host.request();
  expect(await both.get({ format: 'number' })).toBe('4');
});

test('a passage has no timer, and each bad argument is named', async () => {
  const { get, set, warnings } = await aHost({ title_memo: 'Ferry', sticky: 2 });
  expect(await get({ file: 'RoleForge passages' })).toBe('false');

  await get({}, '7');
  await get({ effect: 'glue' });
  await set('perhaps');
  await set('on', { effect: 'cooldown' });

  expect(warnings).toEqual([
    '“Cave” has no entry with that UID.',
    'The effect must be sticky or cooldown.',
    'Say whether Sticky is to be on, off or toggled.',
    '“Ferry” has no Cooldown. Set it in the entry first.',
  ]);
});
