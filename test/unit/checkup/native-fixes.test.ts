import { expect, test, vi } from 'vitest';
import { checkedNativeBook } from '../../../client-extension/features/checkup/findings/checked-native-book';
import { nativeEntry } from '../../support/browser/lore';
import { pageWithFiles } from '../native/world-info';
import { findingsOf } from './run-checkup';

vi.mock(
  '../../../client-extension/host/context',
  async () => (await import('../native/world-info-module')).hostContext,
);

const wreck = (uid, fields = {}) =>
  nativeEntry(uid, { key: ['wreck'], content: 'It rots.', probability: 0, ...fields });

/** Checks a file with these entries, and gives the way to press the first finding's fix. */
async function checked(written) {
  const page = await pageWithFiles({ Reef: { entries: written } });
  await page.library.open('native:Reef');
  const checkedBook = checkedNativeBook(page, 'Reef');
  const [{ fix }] = await findingsOf(await checkedBook.read(() => undefined));
  return { ...page, fix: () => checkedBook.change(fix.changes), entries: () => page.file('Reef').entries };
}

test('a book is read with pauses, and an edit during one is in the result', async () => {
  const page = await pageWithFiles({ Shoal: { entries: { 0: wreck(0), 1: wreck(1), 2: wreck(2) } } });
  await page.library.open('native:Shoal');
  const pause = vi.fn().mockImplementationOnce(async () => {
    await page.edits.updateEntry('native:Shoal', 0, { content: 'It sank.' });
    await page.edits.deleteEntry('native:Shoal', 1);
  });
  const book = await checkedNativeBook(page, 'Shoal').read(pause);
  expect(book.candidates().map(({ entry }) => [entry.uid, entry.content])).toEqual([
    [0, 'It sank.'],
    [2, 'It rots.'],
  ]);
});

test('a fix reaches an open editor, and undoing it takes out a field that was missing', async () => {
  const { probability: _, ...written } = wreck(4, { oddField: 1 });
  const { fix, entries, worldInfo } = await checked({ 4: written });
  const undo = await fix();
  expect(entries()).toEqual({ 4: { ...written, probability: 100 } });
  expect(worldInfo.reloadEditor).toHaveBeenCalledWith('Reef');
  await undo();
  expect(entries()).toStrictEqual({ 4: written });
});

test('of two entries with one uid, the faulty one is fixed', async () => {
  const sound = wreck(0, { key: ['reef'], content: 'It bites.', probability: 50 });
  const { fix, entries } = await checked({ 0: sound, 1: wreck(0) });
  await fix();
  expect(entries()).toEqual({ 0: sound, 1: wreck(0, { probability: 100 }) });
});

test('a fix and its undo keep other edits, and refuse to overwrite an edit of their own field', async () => {
  const { fix, entries, editElsewhere } = await checked({ 5: wreck(5) });
  const setProbability = (probability) => editElsewhere('Reef', (all) => Object.assign(all[5], { probability }));
  setProbability(20);
  await expect(fix()).rejects.toThrow('edited since');
  setProbability(0);
  const undo = await fix();
  editElsewhere('Reef', (all) =>
    Object.assign(all, { 2: wreck(2), 5: wreck(5, { content: 'It sank.', probability: 30 }) }),
  );
  await expect(undo()).rejects.toThrow('has changed since');
  setProbability(100);
  await undo();
  expect(entries()).toEqual({ 2: wreck(2), 5: wreck(5, { content: 'It sank.' }) });
});

test('a save that the server refuses is reported, and changes nothing', async () => {
  const { fix, entries, server } = await checked({ 0: wreck(0) });
  server.failsSaves = true;
  await expect(fix()).rejects.toThrow('“Reef” could not be saved. SillyTavern answered with status 500.');
  expect(entries()).toEqual({ 0: wreck(0) });
});
