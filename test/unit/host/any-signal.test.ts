import { getEventListeners } from 'node:events';
import { expect, test } from 'vitest';
import { anySignal } from '../../../client-extension/host/any-signal';

test('the first signal to abort gives the reason, and the others are let go', () => {
  const [lifetime, job] = [new AbortController(), new AbortController()];
  const combined = anySignal([lifetime.signal, job.signal]);
  expect(combined.aborted).toBe(false);
  job.abort('cancelled');
  expect(combined.reason).toBe('cancelled');
  expect(getEventListeners(lifetime.signal, 'abort')).toEqual([]);
});

test('a signal that has already aborted counts', () => {
  const { signal } = new AbortController();
  expect(anySignal([signal, AbortSignal.abort('first'), AbortSignal.abort('second')]).reason).toBe('first');
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});
