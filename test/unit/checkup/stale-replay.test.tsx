/** @jsxImportSource preact */
import '../../support/translation';
import '../../support/document';
import { signal } from '@preact/signals';
import { cleanup, render, screen } from '@testing-library/preact';
import { afterEach, expect, test, vi } from 'vitest';
import { currentBasis, StaleNotice } from '../../../client-extension/features/checkup/replay/replay-basis';
import { FakeHost } from '../generation/fake-host';

vi.mock('../../../client-extension/host/lore/world-info-modules', () => ({
  loadWorldInfoModules: async () => {},
  worldInfoModules: () => FakeHost.modules,
}));
vi.mock('../../../client-extension/host/translate', () => ({ t: String.raw }));

afterEach(cleanup);

async function aReplayedChat() {
  const host = new FakeHost([{ key: ['ferry'] }]).start();
  await host.say('The ferry.');
  const app = { generation: host.generation, library: { activeBooks: signal([]), campaign: signal(undefined) } };
  const basis = await currentBasis(app);
  expect(await currentBasis(app)).toEqual(basis);
  return { host, show: () => render(<StaleNotice app={app} basis={basis} />) };
}

const notice = async () => (await screen.findByRole('status', {}, { timeout: 30_000 })).textContent;

test('a replay is marked as out of date when the chat goes on beside it', async () => {
  const { host, show } = await aReplayedChat();
  show();
  await host.say('And the bell?');
  expect(await notice()).toContain('the chat has changed');
});

test('a replay is marked as out of date when it is shown again after an entry was edited', async () => {
  const { host, show } = await aReplayedChat();
  host.eventSource.on('WORLDINFO_ENTRIES_LOADED', ({ globalLore }) => globalLore[0].key.push('boat'));
  show();
  expect(await notice()).toContain('the lore or its settings have changed');
});
