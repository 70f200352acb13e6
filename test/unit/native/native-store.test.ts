import { expect, test, vi } from 'vitest';
import { editEntry } from '../../../client-extension/library/edit-entry';
import { findEditableBook } from '../../../client-extension/library/find-editable-book';
import { routes } from '../../../shared/contract/routes';
import { nativeBook, nativeEntry } from '../../support/browser/lore';
import { pageWithFiles } from './world-info';

vi.mock('../../../client-extension/host/context', async () => (await import('./world-info-module')).hostContext);

const QUAY = 'native:Quay';
const quayFile = () => nativeBook([{ content: 'ferry', odd: 1 }, { content: 'bell' }]);
const texts = (file) => Object.values<{ content: string }>(file.entries).map(({ content }) => content);

async function aQuay() {
  const page = await pageWithFiles({ Quay: quayFile(), Mill: nativeBook([{ content: 'wheel' }]) });
  return { ...page, opened: await page.library.open(QUAY) };
}

test("an edit keeps SillyTavern's unsaved edits and another device's, and its late save keeps all three", async () => {
  const { edits, editInHost, editElsewhere, file, opened, worldInfo } = await aQuay();
  const hostSave = editInHost('Quay', (entries) => Object.assign(entries, { 2: nativeEntry(2, { content: 'host' }) }));
  editElsewhere('Quay', (entries) => Object.assign(entries, { 2: nativeEntry(2, { content: 'phone' }) }));
  await edits.updateEntry(QUAY, 0, { content: 'barge' });
  await edits.updateEntry(QUAY, 1, { content: 'gong' });
  await hostSave();
  for (const book of [file('Quay'), opened.value, worldInfo.worldInfoCache.get('Quay')]) {
    expect(texts(book)).toEqual(['barge', 'gong', 'phone', 'host']);
  }
  expect(worldInfo.reloadEditor).toHaveBeenCalledWith('Quay');
});

test("SillyTavern's save shows at once, reloads no editor, and leaves the other entries their identity", async () => {
  const { editInHost, opened, worldInfo } = await aQuay();
  const [ferry] = opened.value.entries;
  await editInHost('Quay', (entries) => Object.assign(entries[1], { content: 'gong' }))();
  await expect.poll(() => texts(opened.value)).toEqual(['ferry', 'gong']);
  expect(opened.value.entries[0]).toBe(ferry);
  expect(worldInfo.reloadEditor).not.toHaveBeenCalled();
});

test("an edit that SillyTavern's editor has taken back, or failed to save, stays as the user left it", async () => {
  const { edits, editInHost, file, server } = await aQuay();
  const set = (content) => editInHost('Quay', (entries) => Object.assign(entries[1], { content }));
  const saved = set('gong')();
  set('bell');
  await saved;
  await edits.updateEntry(QUAY, 0, { content: 'barge' });
  expect(texts(file('Quay'))).toEqual(['barge', 'bell']);

  server.failsSaves = true;
  await set('horn')();
  server.failsSaves = false;
  await edits.updateEntry(QUAY, 0, { content: 'raft' });
  expect(texts(file('Quay'))).toEqual(['raft', 'horn']);
});

test('the first edit of a book waits for a save that SillyTavern has pending, and replaces a stale cache', async () => {
  const { edits, editInHost, editElsewhere, file, worldInfo } = await pageWithFiles({
    Quay: quayFile(),
    Mill: quayFile(),
  });
  setTimeout(
    editInHost('Quay', (entries) => Object.assign(entries[1], { content: 'gong' })),
    1000,
  );
  worldInfo.worldInfoCache.set('Mill', quayFile());
  editElsewhere('Mill', (entries) => Object.assign(entries[1], { content: 'gong' }));
  await Promise.all([QUAY, 'native:Mill'].map((book) => edits.updateEntry(book, 0, { content: 'barge' })));
  expect([texts(file('Quay')), texts(file('Mill'))]).toEqual([
    ['barge', 'gong'],
    ['barge', 'gong'],
  ]);
});

test("defaults that SillyTavern's editor filled into its cache stay in the prompt, and out of the file", async () => {
  const { edits, file, worldInfo } = await pageWithFiles({ Quay: { entries: { 0: { uid: 0, content: 'ferry' } } } });
  worldInfo.worldInfoCache.set('Quay', { entries: { 0: { uid: 0, content: 'ferry', position: 0 } } });
  await edits.updateEntry(QUAY, 0, { content: 'barge' });
  await edits.updateEntry(QUAY, 0, { sticky: 1 });
  expect(file('Quay').entries[0]).toEqual({ uid: 0, content: 'barge', sticky: 1 });
  expect(worldInfo.worldInfoCache.get('Quay').entries[0]).toEqual({ ...file('Quay').entries[0], position: 0 });
});

test('a book that is imported over an open one replaces it', async () => {
  const { files, library, opened, worldInfo } = await aQuay();
  const native = await library.native();
  files.delete('Quay');
  worldInfo.worldInfoCache.delete('Quay');
  await native.refreshList();
  expect(library.nativeBooks.value.map(({ name }) => name)).toEqual(['Mill']);
  files.set('Quay', JSON.stringify(nativeBook([{ content: 'imported' }])));
  await native.refreshList();
  await expect.poll(() => texts(opened.value)).toEqual(['imported']);
});

test('a write over a version that the writer has not seen is refused with that version', async () => {
  const { edits, editElsewhere, opened, file } = await aQuay();
  const { revision: baseRevision } = opened.value.entries[0];
  editElsewhere('Quay', (entries) => Object.assign(entries[0], { content: 'phone' }));
  await expect(edits.updateEntry(QUAY, 0, { content: 'mine', baseRevision })).rejects.toMatchObject({
    code: 'stale-entry',
    details: { current: { content: 'phone' } },
  });
  expect(texts(file('Quay'))).toEqual(['phone', 'bell']);
});

test('a failed save changes nothing anywhere, and a lost answer adds an entry once', async () => {
  const { edits, server, opened, worldInfo, file } = await aQuay();
  server.failsSaves = true;
  await expect(edits.addEntry(QUAY, { content: 'tide' })).rejects.toThrow('status 500');
  expect(worldInfo.worldInfoCache.get('Quay')).toEqual(quayFile());
  expect(texts(opened.value)).toEqual(['ferry', 'bell']);
  Object.assign(server, { failsSaves: false, losesAnswers: true });
  expect(await edits.addEntry(QUAY, { content: 'tide' })).toMatchObject({ uid: 2 });
  expect(texts(file('Quay'))).toEqual(['ferry', 'bell', 'tide']);
});

test('a bad value, a missing entry and a deleted book are refused, and nothing is written', async () => {
  const { edits, files, server } = await aQuay();
  const good = { op: 'update', book: QUAY, uid: 0, fields: { content: 'barge' } };
  await expect(edits.batch([good, { ...good, fields: { probability: 200 } }])).rejects.toThrow('probability');
  await expect(edits.batch([good, { ...good, uid: 7 }])).rejects.toThrow('has no entry 7');
  files.delete('Quay');
  await expect(edits.addEntry(QUAY, { content: 'tide' })).rejects.toThrow('no book named “Quay”');
  expect(server.saves).toBe(0);
});

test('an edit succeeds while the core is down, and its history arrives afterwards', async () => {
  const page = await aQuay();
  const { edits, server, file, library } = page;
  server.isCoreDown = true;
  await edits.updateEntry(await findEditableBook(library, 'Quay'), 0, { content: 'barge' });
  await edits.updateEntry(QUAY, 0, { content: 'barges' });
  expect(texts(file('Quay'))).toEqual(['barges', 'bell']);
  await expect(edits.entryHistory(QUAY, 0)).rejects.toThrow();
  server.isCoreDown = false;
  const [version, ...others] = await edits.entryHistory(QUAY, 0);
  expect(others).toEqual([]);
  await edits.restoreVersion(QUAY, 0, version.id);
  expect(file('Quay')).toEqual(quayFile());
});

test("a deleted entry's history does not pass to the next entry with its uid, and returns with it", async () => {
  const { edits, editElsewhere, library } = await aQuay();
  const { history } = await library.native();
  await edits.updateEntry(QUAY, 1, { content: 'gong' });
  const { stepId } = await edits.batch([{ op: 'delete', book: QUAY, uids: [1] }]);
  editElsewhere('Quay', (entries) => Object.assign(entries, { 1: nativeEntry(1, { content: 'stranger' }) }));
  expect(await history.versions('Quay')).toMatchObject([{ uid: 1, entry: { content: 'gong' } }]);
  await edits.undoStep(stepId);
  expect(await history.versions('Quay')).toEqual([]);
  expect(await edits.entryHistory(QUAY, 1)).toEqual([]);
  expect(await edits.entryHistory(QUAY, 2)).toMatchObject([{ entry: { content: 'bell' } }]);
});

test('entries move between a file and the library with their unknown fields and wakes, and come back on undo', async () => {
  const { edits, plugin, library, file } = await aQuay();
  const { uuid } = await plugin.call(routes.createBook, { body: { name: 'Attic', entries: [{ content: 'dust' }] } });
  await library.refresh();
  await edits.updateEntry(QUAY, 0, { wakes: [1, 9], folder: 'Boats' });
  const before = file('Quay');
  const stored = async () => (await plugin.call(routes.getBook, { params: { uuid } })).entries;

  const out = await edits.batch([{ op: 'move', book: QUAY, uids: [0, 1], to: uuid }]);
  expect(texts(file('Quay'))).toEqual([]);
  expect(await stored()).toMatchObject([{}, { uid: 2, foreign: { odd: 1 }, wakes: [3], folder: 'Boats' }, { uid: 3 }]);
  const on = await edits.batch([{ op: 'copy', book: uuid, uids: [2, 3], to: 'native:Mill' }]);
  expect(file('Mill').entries[1]).toMatchObject({ odd: 1, extensions: { roleforge: { wakes: [2], folder: 'Boats' } } });

  await edits.undoStep(on.stepId);
  const back = await edits.undoStep(out.stepId);
  expect([file('Quay'), texts(file('Mill')), await stored()]).toMatchObject([before, ['wheel'], [{ content: 'dust' }]]);
  await edits.undoStep(back.stepId);
  expect([texts(file('Quay')).length, (await stored()).length]).toEqual([0, 3]);
});

test('a move whose deletion fails takes its copies back', async () => {
  const { edits, plugin, server, file } = await aQuay();
  const { uuid } = await plugin.call(routes.createBook, { body: { name: 'Attic' } });
  server.failsSaves = true;
  await expect(edits.batch([{ op: 'move', book: QUAY, uids: [0], to: uuid }])).rejects.toThrow('status 500');
  expect([file('Quay'), await plugin.call(routes.listEntries, { params: { uuid } })]).toEqual([quayFile(), []]);
});

test('editEntry changes or adds an entry of a library, linked or native book, and undoes it', async () => {
  const page = await aQuay();
  const { plugin, library, edits } = page;
  const own = await plugin.call(routes.createBook, { body: { name: 'Attic', entries: [{ content: 'dust' }] } });
  const link = await plugin.call(routes.createBook, { body: { name: 'Link', link: 'Quay' } });
  await library.refresh();
  for (const [book, holder] of [
    [own.uuid, own.uuid],
    [link.uuid, QUAY],
    [QUAY, QUAY],
  ]) {
    const keyed = await editEntry(page, { book, uid: 1, label: 'Keyed' }, ({ key }) => ({ key: [...key, 'new'] }));
    const added = await editEntry(page, { book, label: 'Added' }, { title_memo: 'Tide' });
    expect(await edits.getEntry(holder, added.uid)).toMatchObject({ title_memo: 'Tide' });
    expect(await edits.getEntry(holder, 1)).toMatchObject({ key: ['new'] });
    await keyed.undo();
    await added.undo();
    expect(await edits.getEntry(holder, 1)).toMatchObject({ key: [] });
    await expect(edits.getEntry(holder, added.uid)).rejects.toThrow();
  }
  expect(page.file('Quay')).toEqual(quayFile());
});

test('book= means the library book where both kinds have the name, and finds a file that another device made', async () => {
  const { plugin, library, files } = await aQuay();
  const { uuid } = await plugin.call(routes.createBook, { body: { name: 'Quay' } });
  await plugin.call(routes.createBook, { body: { name: 'MILL' } });
  await plugin.call(routes.createBook, { body: { name: 'Link', link: 'Mill' } });
  await library.refresh();
  files.set('New', '{"entries":{}}');
  const found = await Promise.all(['Quay', QUAY, 'Mill', 'link', 'new'].map((name) => findEditableBook(library, name)));
  expect(found).toEqual([uuid, QUAY, 'native:Mill', 'native:Mill', 'native:New']);
  await expect(findEditableBook(library, 'Nowhere')).rejects.toThrow('There is no book named “Nowhere”');
});

test("a book's history stays within its limit, and keeps each entry's latest version", async () => {
  const { plugin } = await aQuay();
  const version = (uid, length) => ({ kind: 'changed', uid, replacedAt: '', entry: { content: 'x'.repeat(length) } });
  const items = [version(0, 10), ...Array(30).fill(version(1, 100_000)), ...Array(60).fill(version(2, 10))];
  await plugin.call(routes.addNativeHistory, { body: { book: 'Quay', items } });
  const kept = async (uid) => (await plugin.call(routes.nativeHistory, { query: { book: 'Quay', uid } })).length;
  expect([await kept(0), await kept(1), await kept(2)]).toEqual([1, 10, 50]);
});

test('an edit that an old copy of the book is saved over is kept in the history, and the user is told', async () => {
  const { edits, editInHost, library, opened, toasts } = await aQuay();
  await edits.updateEntry(QUAY, 0, { content: 'barge' });
  await edits.addEntry(QUAY, { content: 'tide' });
  await editInHost('Quay', (entries) => {
    Object.assign(entries, quayFile().entries);
    delete entries[2];
  })();
  await expect.poll(() => texts(opened.value)).toEqual(['ferry', 'bell']);
  expect((await edits.entryHistory(QUAY, 0)).map(({ entry }) => entry.content)).toEqual(['barge', 'ferry']);
  expect(await (await library.native()).history.versions('Quay')).toMatchObject([{ entry: { content: 'tide' } }]);
  expect(toasts).toEqual([expect.stringContaining('earlier text')]);
});

test("editing another field in SillyTavern's editor adds no version and no warning", async () => {
  const { edits, editInHost, opened, toasts } = await aQuay();
  await edits.updateEntry(QUAY, 0, { content: 'barge' });
  await editInHost('Quay', (entries) => Object.assign(entries[0], { comment: 'Barge' }))();
  await expect.poll(() => opened.value.entries[0].title_memo).toBe('Barge');
  expect(await edits.entryHistory(QUAY, 0)).toHaveLength(1);
  expect(toasts).toEqual([]);
});

test('a save of SillyTavern that set out before an edit and arrives after it does not take the edit back', async () => {
  const { edits, editInHost, file, files, host, library, worldInfo } = await aQuay();
  editInHost('Quay', (entries) => Object.assign(entries[1], { content: 'gong' }));
  const saving = worldInfo.worldInfoCache.get('Quay');
  const body = JSON.stringify(saving);
  await edits.updateEntry(QUAY, 0, { content: 'barge' });
  files.set('Quay', body);
  await host.eventSource.emit('worldinfo_updated', 'Quay', saving);
  await (await library.native()).book('Quay').refresh();
  expect(texts(file('Quay'))).toEqual(['barge', 'gong']);
});

test('text that SillyTavern never saved is kept in the history when opening the book replaces it', async () => {
  const { edits, editInHost, library, toasts } = await pageWithFiles({ Pier: quayFile() });
  editInHost('Pier', (entries) => Object.assign(entries[1], { content: 'gong' }));
  await library.open('native:Pier');
  expect(await edits.entryHistory('native:Pier', 1)).toMatchObject([{ entry: { content: 'gong' } }]);
  expect(await edits.entryHistory('native:Pier', 0)).toEqual([]);
  expect(toasts).toEqual([expect.stringContaining('“Pier”')]);
});

test('a new entry does not get a uid that a recursion list still names', async () => {
  const entries = [{ content: 'ferry', extensions: { roleforge: { wakes: [1] } } }];
  const { edits } = await pageWithFiles({ Quay: nativeBook(entries) });
  expect(await edits.addEntry(QUAY, { content: 'stranger' })).toMatchObject({ uid: 2 });
});
