import { beforeEach, expect, test, vi } from 'vitest';
import { checkedNativeBook } from '../../../client-extension/features/checkup/findings/checked-native-book';
import { loadWorldInfoModules } from '../../../client-extension/host/lore/world-info-modules';
import { nativeEntry } from '../../support/browser/lore';
import { findingsOf } from './run-checkup';

const host = vi.hoisted(() => ({ files: new Map(), reloadEditor: vi.fn(), setWIOriginalDataValue: vi.fn() }));
vi.mock('../../../client-extension/host/context', () => ({
  context: () => ({ t: String.raw, getRequestHeaders: () => ({}) }),
  hostModule: async () => ({
    ...host,
    world_names: [...host.files.keys()],
    worldInfoCache: host.files,
    originalWIDataKeyMap: { probability: 'extensions.probability' },
    loadWorldInfo: async (name) => host.files.get(name),
    saveWorldInfo: async (name, file) => void host.files.set(name, JSON.parse(JSON.stringify(file))),
  }),
}));

const entries = () => host.files.get('Reef').entries;
const wreck = (uid, fields = {}) =>
  nativeEntry(uid, { key: ['wreck'], content: 'It rots.', probability: 0, ...fields });

beforeEach(async () => {
  vi.stubGlobal('fetch', async () => new Response());
  await loadWorldInfoModules();
});

/** Checks a file with these entries, and gives the way to press the first finding's fix. */
async function checked(written) {
  host.files.set('Reef', { entries: structuredClone(written) });
  const checkedBook = checkedNativeBook('Reef');
  const book = await checkedBook.read(() => undefined);
  const [{ fix }] = await findingsOf(book);
  return () => checkedBook.change(fix.changes, book);
}

test("a fix reaches the card's copy and an open editor, and undoing it takes out a field that was missing", async () => {
  const { probability: _, ...written } = wreck(4, { oddField: 1 });
  const undo = await (await checked({ 4: written }))();
  expect(entries()).toEqual({ 4: { ...written, probability: 100 } });
  expect(host.setWIOriginalDataValue).toHaveBeenCalledWith(expect.anything(), 4, 'extensions.probability', 100);
  expect(host.reloadEditor).toHaveBeenCalledWith('Reef');
  await undo();
  expect(entries()).toStrictEqual({ 4: written });
});

test('of two entries with one uid, the faulty one is fixed', async () => {
  const sound = wreck(0, { key: ['reef'], content: 'It bites.', probability: 50 });
  await (await checked({ 0: sound, 1: wreck(0) }))();
  expect(entries()).toEqual({ 0: sound, 1: wreck(0, { probability: 100 }) });
});

test('undoing keeps other edits, finds an entry that has moved, and refuses to overwrite an edit of its own field', async () => {
  const undo = await (await checked({ 5: wreck(5) }))();
  Object.assign(entries(), { 2: wreck(2), 5: wreck(5, { content: 'It sank.', probability: 30 }) });
  await expect(undo()).rejects.toThrow('edited since');
  entries()[5].probability = 100;
  await undo();
  expect(entries()).toEqual({ 2: wreck(2), 5: wreck(5, { content: 'It sank.' }) });
});

test('a save that the server refuses is reported, and changes nothing', async () => {
  const fix = await checked({ 0: wreck(0) });
  vi.stubGlobal('fetch', async () => new Response(null, { status: 500 }));
  await expect(fix()).rejects.toThrow('could not save “Reef” (status 500)');
  expect(entries()).toEqual({ 0: wreck(0) });
});
