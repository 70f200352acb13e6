// @vitest-environment jsdom
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { StreamMessage } from '../../../client-extension/backend/plugin/event-stream';
import {
  LEADER_POLL_MS,
  LEADER_TIMEOUT_MS,
  SharedStream,
} from '../../../client-extension/backend/plugin/shared-stream';

let channels: Channel[] = [];

/** A `BroadcastChannel` that runs on the test's clock, and whose tab can be frozen. */
class Channel {
  frozen = false;
  onmessage = (_: { data: unknown }) => {};
  constructor(readonly name: string) {
    channels.push(this);
  }
  postMessage(data: unknown) {
    const others = channels.filter((other) => other !== this && other.name === this.name);
    for (const other of this.frozen ? [] : others) setTimeout(() => other.frozen || other.onmessage({ data }), 1);
  }
  close() {
    this.frozen = true;
  }
}

function openTab(account = 'wren') {
  const lifetime = new AbortController();
  const heard: StreamMessage[] = [];
  let stream: { tell(tiding: StreamMessage): void; signal: AbortSignal } | undefined;
  const hold = (tell: (tiding: StreamMessage) => void, signal: AbortSignal) => {
    stream = { tell, signal };
  };
  new SharedStream(account, hold, (tiding) => heard.push(tiding), lifetime.signal);
  return {
    heard,
    channel: channels.at(-1) as Channel,
    holds: () => stream?.signal.aborted === false,
    receive: (name: string) => stream?.tell({ kind: 'event', name, payload: {} }),
    close: () => lifetime.abort(),
  };
}

const holders = (tabs: ReturnType<typeof openTab>[]) => tabs.filter((tab) => tab.holds());
const settle = () => vi.advanceTimersByTime(2 * LEADER_TIMEOUT_MS);

beforeEach(() => {
  channels = [];
  vi.useFakeTimers();
  vi.stubGlobal('BroadcastChannel', Channel);
});
afterEach(() => vi.useRealTimers());

test('twenty tabs that open together hold one stream, and each hears its events once', () => {
  const tabs = Array.from({ length: 20 }, () => openTab());
  settle();
  expect(holders(tabs)).toHaveLength(1);
  holders(tabs)[0].receive('world.created');
  settle();
  for (const { heard } of tabs) expect(heard.filter(({ kind }) => kind === 'event')).toHaveLength(1);
});

test('a tab that joins is told to catch up, and takes over when the holder closes', () => {
  const first = openTab();
  settle();
  const second = openTab();
  settle();
  expect([second.holds(), second.heard]).toEqual([false, [{ kind: 'opened' }]]);
  first.close();
  settle();
  expect([first.holds(), second.holds()]).toEqual([false, true]);
});

test('a frozen holder is replaced, and only one stream is left after it wakes', () => {
  const first = openTab();
  settle();
  const second = openTab();
  settle();
  first.channel.frozen = true;
  vi.advanceTimersByTime(LEADER_POLL_MS);
  settle();
  expect(second.holds()).toBe(true);
  first.channel.frozen = false;
  vi.advanceTimersByTime(LEADER_POLL_MS);
  expect(holders([first, second])).toHaveLength(1);
});

test('a tab that comes back from the browser’s history is told to catch up, though the holder is the same', () => {
  const listen = vi.spyOn(window, 'addEventListener');
  openTab();
  settle();
  const second = openTab();
  settle();
  const [, leavePage] = listen.mock.calls.findLast(([type]) => type === 'pagehide');
  leavePage(new Event('pagehide'));
  vi.advanceTimersByTime(LEADER_POLL_MS);
  expect(second.heard).toEqual([{ kind: 'opened' }, { kind: 'opened' }]);
});

test('tabs of different accounts share nothing', () => {
  const tabs = [openTab('wren'), openTab('marlow')];
  settle();
  tabs[0].receive('world.created');
  settle();
  expect([holders(tabs).length, tabs[1].heard]).toEqual([2, []]);
});
