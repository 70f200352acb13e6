import '../../support/document';
import { expect, onTestFinished, test, vi } from 'vitest';
import { onNativeBookRenamed } from '../../../client-extension/host/lore/files/book-renames';

const host = vi.hoisted(() => ({ world_names: [], worldInfoCache: new Map(), onSaved: undefined }));
vi.mock('../../../client-extension/host/context', () => ({ hostModule: async () => host }));
vi.mock('../../../client-extension/host/events', () => ({
  onHostEvent: (_name, onSaved) => Object.assign(host, { onSaved }),
}));
vi.mock('../../../client-extension/host/lore/world-info-modules', () => ({
  loadWorldInfoModules: async () => {},
  worldInfoModules: () => ({ worldInfo: host }),
}));

const QUAY = { entries: { 0: { uid: 0, content: 'The ferry sails at dusk.' } } };

/** Watches a book named Quay, and gives the renames that are reported. */
function watchQuay() {
  vi.stubGlobal('MutationObserver', window.MutationObserver);
  document.body.innerHTML = '<select id="world_editor_select"></select>';
  Object.assign(host, { world_names: ['Quay'], worldInfoCache: new Map([['Quay', QUAY]]) });
  const watching = new AbortController();
  onTestFinished(() => watching.abort());
  const renames = [];
  onNativeBookRenamed(
    () => ['Quay'],
    (...names) => renames.push(names),
    watching.signal,
  );
  return renames;
}

function list(...names) {
  host.world_names = names;
  document.querySelector('select').replaceChildren(document.createElement('option'));
  return new Promise((resolve) => setTimeout(resolve));
}

test.each([
  ['Pier', 'Pier'],
  ['Pier?', 'Pier'],
])('a book that is saved as "%s" and then deleted was renamed to "%s"', async (typed, listed) => {
  const renames = watchQuay();
  await host.onSaved(typed, QUAY);
  await list(listed);
  expect(renames).toEqual([['Quay', listed]]);
});

test('a book that is deleted after an edit to its duplicate was not renamed', async () => {
  const renames = watchQuay();
  await host.onSaved('Spare', QUAY);
  await list('Quay', 'Spare');
  await host.onSaved('Spare', { entries: { 0: { ...QUAY.entries[0], constant: true } } });
  await list('Spare');
  expect(renames).toEqual([]);
});
