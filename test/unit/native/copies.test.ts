import { expect, test, vi } from 'vitest';
import { keepCopy, keepFile, planKeep } from '../../../client-extension/features/import-export/copies/keep-one';
import { planSave, saveBook } from '../../../client-extension/features/import-export/copies/save-book';
import { routes } from '../../../shared/contract/routes';
import { isCopy } from '../../../shared/copies/is-copy';
import { newEntry } from '../../../shared/lore/entry';
import { nativeBook, nativeEntry } from '../../support/browser/lore';
import { pageWithFiles } from './world-info';

vi.mock('../../../client-extension/host/context', async () => (await import('./world-info-module')).hostContext);

const titled = (...titles) => titles.map((comment) => ({ comment, key: [comment], content: comment }));
const texts = (entries) => Object.values(entries).map(({ content }) => content);
const titles = (differences) => differences.map(({ title }) => title);

/** The file “Quay”, and a library copy of it. */
async function aCopy(original = nativeBook(titled('ferry', 'bell', 'tide', 'toll'))) {
  const page = await pageWithFiles({ Quay: original, Mill: nativeBook(titled('wheel')) });
  const body = new Blob([JSON.stringify(original)]);
  const { uuid } = await page.backend.call(routes.importBook, { query: { filename: 'Quay.json' }, body });
  const plan = (name = 'Quay') => planSave(page, uuid, { kind: 'file', name });
  const save = async (name, overwrite = false) => saveBook(page, await plan(name), overwrite);
  const stored = () => page.backend.call(routes.getBook, { params: { uuid } });
  return { ...page, uuid, plan, save, stored };
}

test("an update carries the book's edits, and keeps what was edited, added and deleted there until told not to", async () => {
  const { edits, uuid, plan, save, editElsewhere, file } = await aCopy();
  await save('Port');
  await edits.updateEntry(uuid, 0, { content: 'barge' });
  await edits.deleteEntry(uuid, 3);
  await edits.addEntry(uuid, { title_memo: 'gull', content: 'gull', wakes: [0] });
  editElsewhere('Port', (entries) => {
    Object.assign(entries[0], { odd: 1, selective: true });
    entries[1].content = 'gong';
    entries[2] = undefined;
    entries[4] = nativeEntry(4, titled('net')[0]);
  });
  for (let round = 0; round < 2; round++) {
    expect(titles((await plan('Port')).madeThere)).toEqual(['bell', 'tide', 'net']);
    await save('Port');
    expect(texts(file('Port').entries)).toEqual(['barge', 'gong', 'net', 'gull']);
  }
  const undo = await save('Port', true);
  expect(texts(file('Port').entries)).toEqual(['barge', 'bell', 'gull', 'tide']);
  expect(file('Port').entries).toMatchObject({ 0: { odd: 1 }, 5: { extensions: { roleforge: { wakes: [0] } } } });
  expect((await plan('Port')).comparison.differences).toEqual([]);
  await undo();
  expect(texts(file('Port').entries)).toEqual(['barge', 'gong', 'net', 'gull']);
});

test('another book under that name keeps its entries, and stays in use', async () => {
  const { save, file, stored } = await aCopy();
  await save('Mill');
  expect(texts(file('Mill').entries)).toEqual(['wheel', 'ferry', 'bell', 'tide', 'toll']);
  expect((await stored()).replaces).toBeUndefined();
  await save('Mill', true);
  expect((await stored()).replaces).toEqual(['Mill']);
});

test('a file that changes, or appears, after the preview is not written', async () => {
  const page = await aCopy();
  const [mill, port] = [await page.plan('Mill'), await page.plan('Port')];
  page.editElsewhere('Mill', (entries) => Object.assign(entries[0], { content: 'stone' }));
  page.files.set('Port', '{"entries":{}}');
  for (const plan of [mill, port]) await expect(saveBook(page, plan, true)).rejects.toThrow('nothing was saved');
  expect(page.server.saves).toBe(0);
});

test.each([
  ['file', keepFile],
  ['copy', keepCopy],
])("keeping the %s gives it both books' edits and the story's changes, and can be undone", async (kept, keep) => {
  const page = await aCopy();
  const { backend, edits, uuid, file, stored, library } = page;
  const body = { name: 'Tale', worldName: 'Sea', worldLinks: [], campaignLinks: [{ link: 'Quay' }] };
  const params = await backend.call(routes.createLinkedCampaign, { body });
  const [link] = params.lorebooks;
  await backend.call(routes.assignToWorld, { params: { id: params.worldId }, body: { add: [uuid] } });
  const amendment = { title: 'tide', addition: 'It turned.', outdated: [], aliases: [] };
  const proposals = [uuid, link].map((book) => ({ kind: 'amend', amendment, target: { book, uid: 2 }, source: null }));
  await backend.call(routes.addChanges, { params, body: { proposals, apply: true } });
  await library.bind(params);
  await edits.updateEntry(uuid, 0, { content: 'barge' });
  await edits.addEntry(uuid, { content: 'gull' });
  page.editElsewhere('Quay', (entries) =>
    Object.assign(entries, { 1: { ...entries[1], content: 'gong' }, 4: nativeEntry(4, { content: 'net' }) }),
  );
  const state = async () => ({
    file: texts(file('Quay').entries).sort(),
    copy: texts((await stored()).entries).sort(),
    active: library.activeBooks.value.map((book) => book.uuid),
    amended: (await backend.call(routes.getStory, { params })).changes.map(({ target }) => target.book),
  });
  const before = await state();

  const plan = await planKeep(page, { copy: { uuid }, file: 'Quay' });
  const undo = await keep(page, plan, plan.editedInCopy);
  const book = kept === 'file' ? link : uuid;
  const merged = ['barge', 'gong', 'gull', 'net', 'tide', 'toll'];
  expect(await state()).toEqual({ ...before, [kept]: merged, active: [book], amended: [book, book] });
  await undo();
  expect(await state()).toEqual(before);
});

test('books are copies if they share most entries, even edited ones, and not for one entry in common', () => {
  const book = (name, words, edit = '') => ({
    name,
    entries: [...words].map((word, uid) => newEntry(uid, { title_memo: word, key: [word], content: word + edit })),
  });
  expect(isCopy(book('Mine', 'abcdxyzuvw', ' edited'), book('Quay', 'abcde'))).toBe(true);
  expect(isCopy(book('Mine', 'a'), book('Quay', 'abcde'))).toBe(false);
  expect(isCopy(book('Quay', 'axyz'), book('Quay', 'abcde'))).toBe(false);
  expect(isCopy(book('Quay', ''), book('Quay', ''))).toBe(false);
});
