import { signal } from '@preact/signals';
import { expect, onTestFinished, test, vi } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { FakeFileServer } from '../../support/core/fake-file-server';
import { openDevice } from '../../support/core/page-device';
import { startPlugin } from '../../support/plugin';
import { bookNames } from '../core/builders';

const LETTER = new TextEncoder().encode('The key is under the third stone. Tell nobody.');

/** An account with the real plugin, and the real page's home on a fake of SillyTavern's files. */
async function anAccount() {
  const server = new FakeFileServer();
  const [plugin, device] = await Promise.all([startPlugin(), openDevice(server.send)]);
  onTestFinished(() => device.home.close());
  return { server, plugin, device };
}

/** A book, a world, a campaign and an opened fragment and one that a firing has unlocked. Ids do not start at 1. */
async function fill({ call, home }, name) {
  await call(routes.deleteWorld, { params: await call(routes.createWorld, { body: { name: 'Gone' } }) });
  const book = await call(routes.createBook, { body: { name, entries: [{ content: `${name} lore` }] } });
  const world = await call(routes.createWorld, { body: { name } });
  await call(routes.assignToWorld, { params: world, body: { add: [book.uuid] } });
  const campaign = await call(routes.createCampaign, { body: { worldId: world.id, name } });
  const upload = { params: world, query: { filename: 'letter.txt' }, body: LETTER };
  await call(routes.openFragment, { params: await call(routes.uploadFragment, upload) });
  const fired = { kind: 'fired', bookUuid: book.uuid, uid: 1 };
  const note = await call(routes.createNote, { params: world, body: { text: 'It was Thrale.' } });
  await call(routes.setConditions, { params: note, body: { unlock: { until: 'hidden', conditions: [fired] } } });
  await call(routes.putFirings, { params: campaign, body: { firings: [{ ...fired, anchor: 'reply' }] } });
  await home?.settled();
}

/** All that a chat or a player can tell of a library. A restore raises revisions, so those are left out. */
async function contentsOf({ call }) {
  const { books, worlds, campaigns } = await call(routes.library);
  const fragments = await call(routes.listFragments, { params: worlds[0] });
  const found = await call(routes.listFragments, { params: worlds[0], query: { campaignId: campaigns[0].id } });
  expect(found).toHaveLength(fragments.length + 1);
  const { entries } = await call(routes.getBook, { params: books[0] });
  const { bytes } = await call(routes.downloadOriginal, { params: fragments[0] });
  const ids = [books.map(({ uuid }) => uuid), entries.map(({ uid, content }) => [uid, content])];
  return { ids, worlds, campaigns, fragments, found, original: new TextDecoder().decode(bytes) };
}

const direct = (_call, send) => send();

/** A tab that has been using the page's home. Every request of a move, to either home, passes through `network`. */
async function openTab({ server, plugin }, network = direct) {
  vi.resetModules();
  const host = { extensionSettings: {}, saveSettingsDebounced() {}, getRequestHeaders: () => ({}), t: String.raw };
  vi.stubGlobal('SillyTavern', { getContext: () => host });
  const { chooseHome } = await import('../../../client-extension/backend/homes');
  const { requestThrough } = await import('../../../client-extension/backend/route-request');
  const lifetime = new AbortController();
  const device = await openDevice(server.send);
  onTestFinished(() => lifetime.abort() ?? device.home.close());

  function transport(name, { send }, status) {
    async function fetch({ method, path, body }) {
      const payload = body instanceof Blob ? new Uint8Array(await body.arrayBuffer()) : body && JSON.parse(body);
      return network(`${name} ${method} ${path}`, () => send(method, path, payload));
    }
    return { fetch, request: requestThrough(fetch), status: signal(status), checkStatus: async () => {} };
  }
  const { ManifestStore } = await import('../../../client-extension/home/server-files/manifest-store');
  const { fileEndpoints } = await import('../../../client-extension/host/files');
  async function stateId() {
    const manifests = new ManifestStore(
      { ...fileEndpoints(() => ({}), server.send), protect() {}, isProtecting: () => false },
      console.error,
    );
    await manifests.refresh();
    return manifests.contents.id;
  }
  const page = {
    ...transport('page', device, 'ready'),
    findLibrary: async () => server.files.size > 0,
    catchUp: device.home.catchUp,
    stateId: () => network('page state', stateId),
  };
  const toPlugin = transport('plugin', plugin, 'missing');
  const homes = chooseHome(toPlugin, page, lifetime.signal);
  async function findPlugin(choice?) {
    if (!choice) toPlugin.status.value = 'ready';
    await homes.settleMove(choice);
    return [homes.move.value.kind, homes.active.value];
  }
  return { homes, toPlugin, findPlugin, call: (route, parts = {}) => homes.transport.request(route, parts, {}) };
}

test('the page’s library moves into an empty plugin with every id, once, and its files stay', async () => {
  const account = await anAccount();
  const { plugin, device, server } = account;
  await fill(device, 'Harbour');
  const files = new Map(server.files);
  const empty = await plugin.call(routes.takeSnapshot);
  expect(await (await openTab(account)).findPlugin()).toEqual(['moved', 'plugin']);
  expect(await contentsOf(plugin)).toEqual(await contentsOf(device));
  expect(server.files).toEqual(files);

  await plugin.call(routes.restoreSnapshot, { params: empty });
  expect(await (await openTab(account)).findPlugin()).toEqual(['settled', 'plugin']);
  expect(await bookNames(plugin)).toEqual([]);
});

test('an account with no library in the page sends the plugin nothing', async () => {
  const network = vi.fn(direct);
  expect(await (await openTab(await anAccount(), network)).findPlugin()).toEqual(['settled', 'plugin']);
  expect(network).not.toHaveBeenCalled();
});

test.each(
  [0, 1, 2, 3, 4].flatMap((step) => [
    [step, 'request'],
    [step, 'answer'],
  ]),
)('a move that is cut off at step %i, by a lost %s, is finished by the next tab', async (step, lost) => {
  const account = await anAccount();
  await fill(account.device, 'Harbour');
  let count = 0;
  const cutOff = await openTab(account, async (_, send) => {
    const at = count++;
    if (at < step) return send();
    if (at === step && lost === 'answer') await send();
    throw new TypeError('Failed to fetch');
  });
  expect(await cutOff.findPlugin()).toEqual(['failed', 'page']);
  const wasStored = step === 4 && lost === 'answer';
  expect(await (await openTab(account)).findPlugin()).toEqual([wasStored ? 'settled' : 'moved', 'plugin']);
  expect(await contentsOf(account.plugin)).toEqual(await contentsOf(account.device));
});

/** A network that holds the upload of the library until `release` is called. */
function holdingUpload() {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const held = vi.fn(() => released);
  const network = async (call, send) => (call.startsWith('plugin POST /moves') ? held().then(send) : send());
  return { network, release, reached: () => vi.waitUntil(() => held.mock.calls.length, 20_000) };
}

test('a second tab’s move, which arrives late, does not undo what was done after the first', async () => {
  const account = await anAccount();
  await fill(account.device, 'Harbour');
  const upload = holdingUpload();
  const late = (await openTab(account, upload.network)).findPlugin();
  await upload.reached();
  const first = await openTab(account);
  await first.findPlugin();
  await first.call(routes.createBook, { body: { name: 'Later' } });
  upload.release();
  expect(await late).toEqual(['moved', 'plugin']);
  expect(await bookNames(account.plugin)).toEqual(['Harbour', 'Later']);
});

test('during a move the library can be read, and a write waits and goes to the plugin', async () => {
  const account = await anAccount();
  await fill(account.device, 'Harbour');
  const upload = holdingUpload();
  const tab = await openTab(account, upload.network);
  const earlier = tab.call(routes.createBook, { body: { name: 'Just before' } });
  void tab.findPlugin();
  await upload.reached();
  const writing = tab.call(routes.createBook, { body: { name: 'Meanwhile' } });
  expect(await bookNames(tab)).toEqual(['Harbour', 'Just before']);
  upload.release();
  await Promise.all([earlier, writing]);
  expect(await bookNames(account.plugin)).toEqual(['Harbour', 'Just before', 'Meanwhile']);
});

test('a tab that stayed in view through another device’s move writes to the plugin', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const account = await anAccount();
  await fill(account.device, 'Harbour');
  const tab = await openTab(account);
  await (await openTab(account)).findPlugin();
  const files = new Map(account.server.files);
  tab.toPlugin.checkStatus = vi.fn(async () => {
    tab.toPlugin.status.value = await Promise.resolve('ready');
  });
  vi.setSystemTime(Date.now() + 60_000);

  await Promise.all(['Late', 'Later'].map((name) => tab.call(routes.createBook, { body: { name } })));

  expect(await bookNames(account.plugin)).toEqual(['Harbour', 'Late', 'Later']);
  expect(account.server.files).toEqual(files);
  expect(tab.toPlugin.checkStatus).toHaveBeenCalledOnce();
});

test('a plugin that is written to during the move is not replaced unasked', async () => {
  const account = await anAccount();
  await fill(account.device, 'Harbour');
  const upload = holdingUpload();
  const moving = (await openTab(account, upload.network)).findPlugin();
  await upload.reached();
  await account.plugin.call(routes.createBook, { body: { name: 'By another program' } });
  upload.release();
  expect(await moving).toEqual(['undecided', 'page']);
  expect(await bookNames(account.plugin)).toEqual(['By another program']);
});

test('choosing the page’s library keeps the plugin’s as a snapshot that outlasts later ones and freeing space', async () => {
  const account = await anAccount();
  const { plugin, device } = account;
  await Promise.all([fill(device, 'Harbour'), fill(plugin, 'Mountain')]);
  const replaced = await contentsOf(plugin);
  const tab = await openTab(account);
  expect(await tab.findPlugin()).toEqual(['undecided', 'page']);
  expect(await tab.findPlugin('page')).toEqual(['moved', 'plugin']);
  expect(await contentsOf(plugin)).toEqual(await contentsOf(device));

  for (let round = 0; round < 4; round++) {
    await plugin.call(routes.restoreSnapshot, { params: await plugin.call(routes.takeSnapshot) });
  }
  await plugin.call(routes.freeSpace, { body: { snapshots: true } });
  const { snapshots } = await plugin.call(routes.storageState);
  await plugin.call(routes.restoreSnapshot, { params: snapshots.find(({ reason }) => reason === 'before-move') });
  expect(await contentsOf(plugin)).toEqual(replaced);
});

test('choosing the plugin’s library holds on every device, until the page’s is changed again', async () => {
  const account = await anAccount();
  const { plugin, device } = account;
  await Promise.all([fill(device, 'Harbour'), fill(plugin, 'Mountain')]);
  const tab = await openTab(account);
  await tab.findPlugin();
  expect(await tab.findPlugin('plugin')).toEqual(['settled', 'plugin']);
  expect(await (await openTab(account)).findPlugin()).toEqual(['settled', 'plugin']);
  expect([await bookNames(plugin), await bookNames(device)]).toEqual([['Mountain'], ['Harbour']]);

  await device.call(routes.createBook, { body: { name: 'In a forgotten tab' } });
  expect(await (await openTab(account)).findPlugin()).toEqual(['undecided', 'page']);
});

test.each([
  ['device', 'plugin'],
  ['plugin', 'device'],
])('a backup of the %s restores in the %s, with the fragments’ files', async (from, to) => {
  const account = await anAccount();
  await Promise.all([fill(account[from], 'Harbour'), fill(account[to], 'Mountain')]);
  const { bytes } = await account[from].call(routes.downloadBackup);
  await account[to].call(routes.restoreBackup, { body: bytes });
  const restored = to === 'device' ? await openDevice(account.server.send) : account.plugin;
  expect(await contentsOf(restored)).toEqual({
    ...(await contentsOf(account[from])),
    original: expect.stringContaining('third stone'),
  });
});
