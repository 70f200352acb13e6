import { expect, test } from 'vitest';
import { endIdleWorkers } from '../../../server-plugin/worker/idle-workers';

/** Takes each worker's idle minutes, and returns those of the workers that are ended. */
function ended({ withTab = [], withoutTab = [] }) {
  const minutes = [];
  const owner = (hasOpenTab) => (idle) => ({ idleMs: idle * 60_000, hasOpenTab, endWorker: () => minutes.push(idle) });
  endIdleWorkers([...withTab.map(owner(true)), ...withoutTab.map(owner(false))]);
  return minutes;
}

test('a worker ends after a quarter of an hour, unless a tab is open', () => {
  expect(ended({ withTab: [600], withoutTab: [14, 15] })).toEqual([15]);
});

test('of many idle workers four stay: those with a tab, and of those the last used', () => {
  expect(ended({ withTab: [9, 5, 6, 7, 8], withoutTab: [2] })).toEqual([9, 2]);
});

test('any number of workers that are in use stay', () => {
  expect(ended({ withoutTab: Array(20).fill(0.5) })).toEqual([]);
});
