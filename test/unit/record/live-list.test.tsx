/** @jsxImportSource preact */
import '../../support/translation';
import '../../support/document';
import { signal } from '@preact/signals';
import { cleanup, fireEvent, render, screen, waitFor } from '@testing-library/preact';
import { afterEach, expect, test, vi } from 'vitest';
import { LiveTab } from '../../../client-extension/features/record/live/live-tab';
import { createSlots } from '../../../client-extension/slots';
import { FakeHost } from '../generation/fake-host';

vi.mock('../../../client-extension/host/lore/world-info-modules', () => ({
  loadWorldInfoModules: async () => {},
  worldInfoModules: () => FakeHost.modules,
}));
vi.mock('../../../client-extension/host/translate', () => ({ t: String.raw }));

afterEach(cleanup);

const WAIT = { timeout: 30_000 };
const titlesIn = (section) => [...document.querySelectorAll(`.${section} strong`)].map((one) => one.textContent);
const lists = (section, titles) => waitFor(() => expect(titlesIn(section)).toEqual(titles), WAIT);

async function aLiveList(...said) {
  const host = new FakeHost([
    { title_memo: 'Tides', constant: true },
    { title_memo: 'Ferry', key: ['ferry'], sticky: 4 },
    { title_memo: 'Bell', key: ['bell'] },
  ]);
  Object.assign(host, { chatId: 'first', groups: [], saveMetadata: async () => {} }).start();
  for (const text of said) await host.say(text);
  document.body.innerHTML = '<textarea id="send_textarea"></textarea><div id="floatingPrompt"></div><dialog></dialog>';
  render(
    <LiveTab
      app={{
        generation: host.generation,
        library: host.library,
        slots: createSlots(),
        windowLocation: signal(undefined),
      }}
    />,
  );
  await lists('rf-live-staying', ['Tides']);
  const type = (value) => fireEvent.input(document.querySelector('#send_textarea'), { target: { value } });
  return { host, type };
}

test('typing shows what the message would bring, and starts no timer', async () => {
  const { host, type } = await aLiveList();
  type('Where is the ferry?');
  await lists('rf-live-brought', ['Ferry']);
  type('Never mind.');
  await lists('rf-live-brought', []);

  expect(host.chatMetadata).toEqual({});
  expect(await host.say('Never mind.')).toEqual([0]);
});

test('keystrokes scan nothing until they pause, and never load the books', async () => {
  const { host, type } = await aLiveList();
  const [scans, loads] = [vi.spyOn(host.generation, 'prepareNextReply'), vi.spyOn(host, 'load')];
  for (let length = 1; length <= 9; length++) type('The ferry'.slice(0, length));
  expect(scans).not.toHaveBeenCalled();
  await lists('rf-live-brought', ['Ferry']);
  expect([scans.mock.calls.length, loads.mock.calls.length]).toEqual([1, 0]);
});

test.each([
  ["the Author's Note is edited", '#floatingPrompt', 'input'],
  ["a popup closes, such as the one for the chat's book", 'dialog', 'close'],
])('the list is brought up to date when %s', async (_, selector, event) => {
  const { host } = await aLiveList();
  host.extensionPrompts.note = { value: 'A bell.', scan: true };
  fireEvent(document.querySelector(selector), new window.Event(event));
  await lists('rf-live-staying', ['Tides', 'Bell']);
});

test('an entry that is about to leave can be pinned, and one that is in can be muted', async () => {
  const { host } = await aLiveList('A bell.');
  await lists('rf-live-leaving', ['Bell']);
  fireEvent.click(screen.getByRole('button', { name: 'Pin Bell in this chat' }));
  fireEvent.click(screen.getByRole('button', { name: 'Mute Tides in this chat' }));

  await lists('rf-live-staying', ['Bell']);
  await lists('rf-lore-muted', ['Tides']);
  expect(await host.say('Hello.')).toEqual([2]);
});
