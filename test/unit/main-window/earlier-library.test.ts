import { signal } from '@preact/signals';
import { expect, test, vi } from 'vitest';
import { releasedFile } from '../../support/release';

/** A page load with no plugin. Resolves once the account has been looked at. */
async function loadPage(roleforge, { chats = [], hasLibrary = false, isChatBound = false } = {}) {
  vi.resetModules();
  const host = { extensionSettings: { roleforge }, saveSettingsDebounced() {}, getRequestHeaders() {}, t: String.raw };
  const warning = vi.fn();
  const fetch = vi.fn(async () => ({
    ok: true,
    json: async () => chats.map((chat) => ({ file_name: 'Quay.jsonl', ...chat })),
  }));
  vi.stubGlobal('SillyTavern', { getContext: () => host });
  vi.stubGlobal('toastr', { warning });
  vi.stubGlobal('fetch', fetch);
  const { warnOfEarlierLibrary } = await import('../../../client-extension/features/main-window/earlier-library');
  const homes = { active: signal('page'), page: { findLibrary: async () => hasLibrary } };
  warnOfEarlierLibrary({ homes, library: { campaignUnavailable: signal(isChatBound) } }, new AbortController().signal);
  // Every stand-in answers at once, so the check is over by the next turn of the event loop.
  await new Promise((resolve) => setImmediate(resolve));
  return { warnings: warning.mock.calls.length, requests: fetch.mock.calls.length, ...host.extensionSettings };
}

const BOUND_CHAT = { chat_metadata: { roleforge: { campaignId: 1 } } };

test('the released settings, a recent bound chat and an open one each lead to a warning, at every page load', async () => {
  const released = await loadPage(JSON.parse(String(releasedFile('settings.json'))));
  expect(released.warnings).toBe(1);
  expect((await loadPage(released.roleforge)).warnings).toBe(1);
  expect((await loadPage({}, { chats: [{}, BOUND_CHAT] })).warnings).toBe(1);
  expect((await loadPage({ earlierLibrary: 'no-trace' }, { isChatBound: true })).warnings).toBe(1);
});

test('a new user is looked at once, and the settings that they change later are no trace', async () => {
  const first = await loadPage({ masksEntryText: true }, { chats: [{ chat_metadata: {} }] });
  expect(first).toMatchObject({ warnings: 0, requests: 1 });
  expect(await loadPage({ ...first.roleforge, fragmentBudget: 300 })).toMatchObject({ warnings: 0, requests: 0 });
});

test('there is no warning with a library in the page, or once it has been dismissed', async () => {
  expect((await loadPage({}, { chats: [BOUND_CHAT], hasLibrary: true })).warnings).toBe(0);
  expect((await loadPage({ earlierLibrary: 'dismissed' }, { isChatBound: true })).warnings).toBe(0);
});
