import { expect, test } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { MIN_LIMIT_BYTES } from '../../../shared/core/books/size-limits';
import { startCore } from '../../support/core/start-core';
import { aBook, edit, entriesOf, remove, textsOf, undo } from './builders';

const textsSized = (count, length) => Array.from({ length: count }, (_, n) => `${n} `.padEnd(length, 'tide '));
const editAll = (core, { uuid, entries }, fieldsOf) =>
  core.call(routes.batch, {
    body: {
      operations: entries.map((entry) => ({ op: 'update', book: uuid, uid: entry.uid, fields: fieldsOf(entry) })),
    },
  });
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
