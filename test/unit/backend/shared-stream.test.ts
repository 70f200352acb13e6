// @vitest-environment jsdom
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { LEADER_POLL_MS } from '../../../client-extension/backend/leader-election';
import { LEADER_TIMEOUT_MS, shareStream } from '../../../client-extension/backend/plugin/shared-stream';
import type { StreamMessage } from '../../../client-extension/backend/transport';
import { type Channel, channels, stubChannels } from './channels';

function openTab(account = 'wren') {
  const lifetime = new AbortController();
  const received: StreamMessage[] = [];
  let stream: { listener(message: StreamMessage): void; signal: AbortSignal } | undefined;
  const openStream = (listener: (message: StreamMessage) => void, signal: AbortSignal) => {
    stream = { listener, signal };
  };
  shareStream(account, openStream, (message) => received.push(message), lifetime.signal);
  return {
    received,
    channel: channels.at(-1) as Channel,
    isLeader: () => stream?.signal.aborted === false,
    receive: (name: string) => stream?.listener({ kind: 'event', name, payload: {} }),
    close: () => lifetime.abort(),
  };
}

const leaders = (tabs: ReturnType<typeof openTab>[]) => tabs.filter((tab) => tab.isLeader());
const settle = () => vi.advanceTimersByTime(2 * LEADER_TIMEOUT_MS);

beforeEach(() => {
  vi.useFakeTimers();
  stubChannels();
});
afterEach(() => vi.useRealTimers());

test('twenty tabs that open together hold one stream, and each receives its events once', () => {
  const tabs = Array.from({ length: 20 }, () => openTab());
  settle();
  expect(leaders(tabs)).toHaveLength(1);
  leaders(tabs)[0].receive('world.created');
  settle();
  for (const { received } of tabs) expect(received.filter(({ kind }) => kind === 'event')).toHaveLength(1);
});

test('a tab that joins is told to catch up, and takes over when the leader closes', () => {
  const first = openTab();
  settle();
  const second = openTab();
  settle();
  expect([second.isLeader(), second.received]).toEqual([false, [{ kind: 'opened' }]]);
  first.close();
  settle();
  expect([first.isLeader(), second.isLeader()]).toEqual([false, true]);
});

test('a frozen leader is replaced, and gives up its stream when it wakes', () => {
  const first = openTab();
  settle();
  const second = openTab();
  settle();
  first.channel.frozen = true;
  vi.advanceTimersByTime(LEADER_POLL_MS);
  settle();
  expect(second.isLeader()).toBe(true);
  first.channel.frozen = false;
  vi.advanceTimersByTime(LEADER_POLL_MS);
  settle();
  expect(leaders([first, second])).toEqual([second]);
});

test('a tab that comes back from the browser’s history is told to catch up, though the leader is the same', () => {
  const listen = vi.spyOn(window, 'addEventListener');
  openTab();
  settle();
  const second = openTab();
  settle();
  const [, leavePage] = listen.mock.calls.findLast(([type]) => type === 'pagehide');
  leavePage(new Event('pagehide'));
  vi.advanceTimersByTime(LEADER_POLL_MS);
  expect(second.received).toEqual([{ kind: 'opened' }, { kind: 'opened' }]);
});

test('tabs of different accounts share nothing', () => {
  const tabs = [openTab('wren'), openTab('marlow')];
  settle();
  tabs[0].receive('world.created');
  settle();
  expect([leaders(tabs).length, tabs[1].received]).toEqual([2, []]);
});
