import { sumBy } from 'lodash-es';
import { expect, test } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { SPARE_BYTES, snapshotsToKeep } from '../../../shared/core/backup/snapshots-to-keep';
import { MIN_LIMIT_BYTES } from '../../../shared/core/books/size-limits';
import { startCore } from '../../support/core/start-core';
import { aBook, edit, entriesOf, remove, textsOf } from './builders';

const textsSized = (count, length) => Array.from({ length: count }, (_, n) => `${n} `.padEnd(length, 'tide '));
const editAll = (core, { uuid, entries }, fieldsOf) =>
  core.call(routes.batch, {
    body: {
      operations: entries.map((entry) => ({ op: 'update', book: uuid, uid: entry.uid, fields: fieldsOf(entry) })),
    },
  });
const undo = (core, { stepId }, body = {}) => core.call(routes.undoStep, { params: { id: stepId }, body });
const versionsOf = (core, { uuid }, uid) => core.call(routes.entryHistory, { params: { uuid, uid } });
const usage = async (core) => (await core.call(routes.spaceUsage)).parts;

test('rewriting a book again and again keeps history and undo near its size, and the last edits can be undone', async () => {
  const core = await startCore();
  const book = await aBook(core, 'Harbour', textsSized(100, 3000));
  const steps = [];
  for (let round = 1; round <= 12; round++) {
    steps.push(await editAll(core, book, ({ content }) => ({ content: `${content}${round}` })));
    const { history, undo } = await usage(core);
    expect([history <= MIN_LIMIT_BYTES, undo < 2 * MIN_LIMIT_BYTES]).toEqual([true, true]);
  }
  await expect(undo(core, steps[0])).rejects.toMatchObject({ code: 'step-expired' });
  for (const step of steps.slice(-2).reverse()) await undo(core, step);
  expect(await textsOf(core, book)).toEqual(book.entries.map(({ content }) => `${content}10`));
});

test('bulk edits of settings push out no earlier text, and all thirty can be undone', async () => {
  const core = await startCore();
  const book = await aBook(core, 'Harbour', textsSized(100, 3000));
  await edit(core, book, 1, { content: 'Typed over.' });
  const first = await editAll(core, book, () => ({ cooldown: 1 }));
  for (let sticky = 1; sticky < 30; sticky++) await editAll(core, book, () => ({ sticky }));
  expect((await versionsOf(core, book, 1)).at(-1).entry.content).toBe(book.entries[0].content);
  await undo(core, first);
  expect((await entriesOf(core, book))[0]).toMatchObject({
    content: 'Typed over.',
    sticky: 29,
    cooldown: book.entries[0].cooldown,
  });
});

test('a text far past the limit stays in the history of an entry that was emptied and edited on', async () => {
  const core = await startCore();
  const [long] = textsSized(1, 2 * MIN_LIMIT_BYTES);
  const book = await aBook(core, 'Harbour', [long]);
  for (const content of ['a', 'b', 'c']) await edit(core, book, 1, { content });
  expect((await versionsOf(core, book, 1)).at(-1).entry.content).toBe(long);
});

test('one edit at the limit deletes a few versions, and none of another book', async () => {
  const core = await startCore();
  const [other, book] = [await aBook(core, 'Reef', ['Bell']), await aBook(core, 'Harbour', textsSized(100, 2000))];
  for (const content of ['Gong', 'Horn']) await editAll(core, other, () => ({ content }));
  for (let round = 0; round < 6; round++) await editAll(core, book, ({ content }) => ({ content: content + round }));
  const count = () => core.ports.database.open().number('SELECT count(*) FROM EntryHistory');
  const changes = [];
  for (const { uid, content } of book.entries) {
    const before = count();
    await edit(core, book, uid, { content: content.toUpperCase() });
    changes.push(count() - before);
  }
  expect(Math.min(...changes)).toBe(-4);
  expect(await versionsOf(core, other, 1)).toHaveLength(2);
});

test.each(['deleted', 'moved'])(
  'a forced undo of an edit brings back all of an entry that was %s since',
  async (what) => {
    const core = await startCore();
    const [book, { uuid: to }] = [await aBook(core, 'Harbour', ['Ferry']), await aBook(core, 'Reef')];
    const step = await editAll(core, book, () => ({ sticky: 3 }));
    if (what === 'deleted') await remove(core, book, 1);
    else await core.call(routes.batch, { body: { operations: [{ op: 'move', book: book.uuid, uids: [1], to }] } });
    await expect(undo(core, step)).rejects.toMatchObject({ code: 'changed-since' });
    await undo(core, step, { force: true });
    expect(await entriesOf(core, book)).toMatchObject([{ content: 'Ferry', sticky: book.entries[0].sticky }]);
  },
);

test("freeing the history keeps the entries that were deleted from SillyTavern's own books", async () => {
  const core = await startCore();
  const items = ['changed', 'deleted'].map((kind) => ({ kind, uid: 1, replacedAt: '', entry: { content: kind } }));
  await core.call(routes.addNativeHistory, { body: { book: 'Harbour', items } });
  expect((await usage(core)).history).toBeGreaterThan(0);
  expect((await core.call(routes.freeSpace, { body: { history: true } })).parts.history).toBe(0);
  expect(await core.call(routes.nativeHistory, { query: { book: 'Harbour' } })).toMatchObject([
    { entry: { content: 'deleted' } },
  ]);
});

const takenOverDays = (bytes) =>
  [29, 28, 27, 26, 25, 24, 23].flatMap((day) =>
    [18, 17, 16, 15].map((hour) => ({ reason: 'automatic', takenAt: `2031-05-${day}T${hour}:00Z`, bytes })),
  );
const keptOf = (snapshots) => [...snapshotsToKeep(snapshots)].map(({ takenAt }) => takenAt.slice(8, 13)).sort();
const upgrade = (day, bytes) => ({ reason: 'before-migration', takenAt: `2031-05-${day}T10:00Z`, bytes });

test('of small snapshots, the latest three and the last of each of five days are kept', () => {
  const kept = ['01T10', '25T18', '26T18', '27T18', '28T18', '29T16', '29T17', '29T18'];
  expect(keptOf([...takenOverDays(1000), upgrade('01', 1000)])).toEqual(kept);
});

test('of large snapshots, the last of three days are kept, and the one before an upgrade for two weeks', () => {
  const large = takenOverDays(10 * SPARE_BYTES);
  expect(sumBy([...snapshotsToKeep(large)], 'bytes')).toBe(30 * SPARE_BYTES);
  expect(keptOf([...large, upgrade('20', 90 * SPARE_BYTES)])).toEqual(['20T10', '27T18', '28T18', '29T18']);
  expect(keptOf([...large, upgrade('10', 90 * SPARE_BYTES)])).toEqual(['27T18', '28T18', '29T18']);
});

test("a library that has just lost most of its content keeps yesterday's snapshot", () => {
  const emptied = { reason: 'automatic', takenAt: '2031-05-30T09:00Z', bytes: 1000 };
  expect(keptOf([emptied, ...takenOverDays(10 * SPARE_BYTES)])).toEqual(['29T18', '30T09']);
});

test('an upgrade deletes none of the three snapshots that the user took, however large', () => {
  const bytes = 10 * SPARE_BYTES;
  const taken = ['04', '03', '02', '01'].map((day) => ({ reason: 'manual', takenAt: `2031-05-${day}T09:00Z`, bytes }));
  expect(keptOf([upgrade('20', bytes), ...taken])).toEqual(['02T09', '03T09', '04T09', '20T10']);
});
