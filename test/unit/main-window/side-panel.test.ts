import { signal } from '@preact/signals';
import { expect, test, vi } from 'vitest';
import { mount } from '../../../client-extension/features/side-panel';

vi.mock('../../../client-extension/features/side-panel/side-panel', () => Promise.reject(new Error('Offline.')));
vi.mock('../../../client-extension/host/page/menus', () => ({ addWandItem() {} }));
vi.mock('../../../client-extension/host/translate', () => ({ t: String.raw }));

test('a side panel whose code did not load says so each time that it is asked for', async () => {
  const error = vi.fn();
  vi.stubGlobal('toastr', { error });
  const sideLocation = signal(undefined);
  mount({ sideLocation }, new AbortController().signal);
  for (const times of [1, 2]) {
    sideLocation.value = { tab: 'lore' };
    await expect.poll(() => error.mock.calls.length).toBe(times);
  }
  expect(error.mock.lastCall[0]).toContain('Reload the page');
});
