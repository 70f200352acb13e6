import { signal } from '@preact/signals';
import { expect, onTestFinished, test, vi } from 'vitest';

const READ = { method: 'GET' };

/** A page load of an account with these settings. Each home answers a request with its own name. */
async function loadPage(extensionSettings = {}) {
  vi.resetModules();
  vi.stubGlobal('SillyTavern', { getContext: () => ({ extensionSettings, saveSettingsDebounced() {} }) });
  const { chooseHome } = await import('../../../client-extension/backend/homes');
  const lifetime = new AbortController();
  onTestFinished(() => lifetime.abort());
  const aHome = (name, status) => ({ status: signal(status), request: async () => name, listen() {} });
  const checked = Promise.resolve();
  const plugin = { ...aHome('plugin', 'checking'), checkStatus: () => checked };
  const homes = chooseHome(plugin, { ...aHome('page', 'ready'), findLibrary: async () => false }, lifetime.signal);
  const pluginIs = async (status) => {
    plugin.status.value = status;
    if (status === 'ready') await homes.settleMove();
  };
  const state = async () => [homes.active.value, homes.transport.status.value, await homes.transport.request(READ)];
  return { homes, pluginIs, state, extensionSettings, lifetime: lifetime.signal };
}

test('with no plugin the page is the home, also for a call made before that is known, and through an outage', async () => {
  const { homes, pluginIs, state, extensionSettings } = await loadPage();
  const early = homes.transport.request(READ);
  pluginIs('missing');
  expect(await early).toBe('page');
  pluginIs('unreachable');
  expect(await state()).toEqual(['page', 'ready', 'page']);
  expect(extensionSettings).toEqual({});
});

test('a server that does not answer is not taken for one without the plugin', async () => {
  const { pluginIs, state } = await loadPage();
  pluginIs('unreachable');
  expect(await state()).toEqual([undefined, 'unreachable', 'plugin']);
});

test('a plugin that has answered once stays the home, on any device, until the user gives it up', async () => {
  const first = await loadPage();
  await first.pluginIs('ready');
  first.pluginIs('missing');
  expect(await first.state()).toEqual(['plugin', 'missing', 'plugin']);

  const later = await loadPage(structuredClone(first.extensionSettings));
  later.pluginIs('missing');
  expect(await later.state()).toEqual(['plugin', 'missing', 'plugin']);
  later.homes.forgetPlugin();
  expect(await later.state()).toEqual(['page', 'ready', 'page']);
});

test('when the plugin appears, what was cached from the page’s library is not built on', async () => {
  const { homes, pluginIs, state, lifetime } = await loadPage();
  const messages = [];
  pluginIs('missing');
  homes.transport.listen((message) => messages.push(message.name), lifetime);
  await pluginIs('ready');
  expect([messages, await state()]).toEqual([['library.restored'], ['plugin', 'ready', 'plugin']]);
});
