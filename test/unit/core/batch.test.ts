import fc from 'fast-check';
import { expect, test } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { startCore } from '../../support/core/start-core';
import { aBook, batch, edit, entriesOf, refusal, textsOf, undo } from './builders';

const trashed = async (core) => (await core.call(routes.listTrash)).items.map(({ excerpt }) => excerpt).sort();

async function twoBooks() {
  const core = await startCore();
  return { core, from: await aBook(core, 'From', ['a', 'b', 'c', 'd']), to: await aBook(core, 'To', ['z']) };
}

test('edits, moves, copies and deletes are one step, which can be undone and redone', async () => {
  const { core, from, to } = await twoBooks();
  const state = async () => [await textsOf(core, from), await textsOf(core, to), await trashed(core)];
  const step = await batch(
    core,
    { op: 'update', book: from.uuid, uid: 4, fields: { content: 'D' } },
    { op: 'move', book: from.uuid, uids: [1], to: to.uuid },
    { op: 'copy', book: from.uuid, uids: [2], to: to.uuid },
    { op: 'delete', book: from.uuid, uids: [3, 3] },
  );
  const done = [['b', 'D'], ['z', 'a', 'b'], ['c']];
  expect(await state()).toEqual(done);
  expect(step).toMatchObject({ books: [{ entryCount: 2 }, { entryCount: 3 }], created: [{ uid: 2 }, { uid: 3 }] });
  const undone = await undo(core, step);
  expect(await state()).toEqual([['a', 'b', 'c', 'd'], ['z'], []]);
  await undo(core, undone);
  expect(await state()).toEqual(done);
});

test('a batch that fails at its end changes nothing and sends no event', async () => {
  const { core, from, to } = await twoBooks();
  const { received } = await core.listen();
  const failing = batch(
    core,
    { op: 'move', book: from.uuid, uids: [1], to: to.uuid },
    { op: 'delete', book: from.uuid, uids: [9] },
  );
  await expect(failing).rejects.toMatchObject(refusal(404, 'no entry 9'));
  expect([await entriesOf(core, from), await entriesOf(core, to)]).toEqual([from.entries, to.entries]);
  await aBook(core);
  await expect.poll(() => received.map(({ name }) => name)).toEqual(['lorebook.created']);
});

test('undo does not overwrite a later edit unless forced, and then keeps it', async () => {
  const { core, from, to } = await twoBooks();
  const step = await batch(core, { op: 'copy', book: from.uuid, uids: [1], to: to.uuid });
  await edit(core, to, 2, { content: 'later' });
  await expect(undo(core, step)).rejects.toMatchObject({ status: 409, code: 'changed-since' });
  await undo(core, step, { force: true });
  expect([await textsOf(core, to), await trashed(core)]).toEqual([['z'], ['later']]);
});

test('undo and redo leave alone what was typed later into fields that the step did not change', async () => {
  const { core, from } = await twoBooks();
  const step = await batch(
    core,
    { op: 'update', book: from.uuid, uid: 1, fields: { sticky: 3 } },
    { op: 'reorder', book: from.uuid, uids: [2, 1] },
  );
  const [done] = await entriesOf(core, from);
  await edit(core, from, 1, { content: 'later' });
  const undone = await undo(core, step);
  const { displayIndex } = from.entries[0];
  expect((await entriesOf(core, from))[0]).toMatchObject({ content: 'later', sticky: 0, displayIndex });
  await edit(core, from, 1, { content: 'later still' });
  await undo(core, undone);
  expect((await entriesOf(core, from))[0]).toMatchObject({
    content: 'later still',
    sticky: 3,
    displayIndex: done.displayIndex,
  });
});

test('a forced undo replaces only the fields that the step changed', async () => {
  const { core, from } = await twoBooks();
  const step = await batch(core, { op: 'update', book: from.uuid, uid: 1, fields: { sticky: 3 } });
  await edit(core, from, 1, { content: 'later', sticky: 5 });
  await expect(undo(core, step)).rejects.toMatchObject({ code: 'changed-since' });
  await undo(core, step, { force: true });
  expect((await entriesOf(core, from))[0]).toMatchObject({ content: 'later', sticky: 0 });
});

test('a move cannot be undone once the book that it came from is gone for good', async () => {
  const { core, from, to } = await twoBooks();
  const step = await batch(core, { op: 'move', book: from.uuid, uids: [1], to: to.uuid });
  await core.call(routes.deleteBook, { params: from });
  await core.call(routes.emptyTrash);
  await expect(undo(core, step)).rejects.toMatchObject(refusal(404, 'no longer'));
  expect(await textsOf(core, to)).toEqual(['z', 'a']);
});

test('a moved entry takes its history along', async () => {
  const { core, from, to } = await twoBooks();
  await edit(core, from, 1, { content: 'A' });
  await batch(core, { op: 'move', book: from.uuid, uids: [1], to: to.uuid });
  const history = await core.call(routes.entryHistory, { params: { uuid: to.uuid, uid: 2 } });
  expect(history).toMatchObject([{ entry: { uid: 2, content: 'a' } }]);
});

test("reordering changes the table's order, even among equal places, but not the book's order or its history", async () => {
  const { core, from } = await twoBooks();
  await edit(core, from, 2, { displayIndex: 0 });
  await batch(core, { op: 'reorder', book: from.uuid, uids: [4, 2, 1, 3] });
  const entries = await entriesOf(core, from);
  expect(entries.map(({ uid, displayIndex }) => [uid, displayIndex])).toEqual([
    [1, 2],
    [2, 1],
    [3, 3],
    [4, 0],
  ]);
  expect(await core.call(routes.entryHistory, { params: { uuid: from.uuid, uid: 4 } })).toEqual([]);
});

/** What a page does with the answer of `bookChanges`. */
async function caughtUp(core, copy) {
  const { book, put, order } = await core.call(routes.bookChanges, { params: copy, query: { since: copy.revision } });
  const byUid = new Map([...copy.entries, ...put].map((entry) => [entry.uid, entry]));
  return { ...copy, ...book, entries: order ? order.map((uid) => byUid.get(uid)) : [...byUid.values()] };
}

test('after any steps and their undoing in turn, every older copy catches up and the book is as it began', async () => {
  const core = await startCore();
  const kinds = fc.array(fc.tuple(fc.constantFrom('add', 'update', 'delete', 'copy', 'reorder'), fc.nat()), {
    maxLength: 5,
  });
  const timeless = ({ entries }) => entries.map(({ revision, updatedAt, ...entry }) => entry);

  const property = async (plan) => {
    const copies = [await aBook(core, 'Harbour', [...'abcdef'])];
    const { uuid } = copies[0];
    const keepCopy = async () => copies.push(await core.call(routes.getBook, { params: { uuid } }));
    const steps = [];
    for (const [op, pick] of plan) {
      const all = copies.at(-1).entries.map(({ uid }) => uid);
      const uid = all[pick % all.length];
      const fields = { content: `text ${pick}` };
      const uids = op === 'reorder' ? all.toReversed() : [uid];
      steps.unshift(await batch(core, { op, book: uuid, to: uuid, uid, uids, fields, entry: fields }));
      await keepCopy();
      expect(await caughtUp(core, copies.at(-2))).toEqual(copies.at(-1));
    }
    for (const step of steps) await undo(core, step).then(keepCopy);
    for (const copy of copies) expect(await caughtUp(core, copy)).toEqual(copies.at(-1));
    expect(timeless(copies.at(-1))).toEqual(timeless(copies[0]));
  };
  await fc.assert(fc.asyncProperty(kinds, property), { seed: 7, numRuns: 25 });
});

test('catching up on one edit fetches that entry alone', async () => {
  const { core, from } = await twoBooks();
  const changed = await edit(core, from, 3, { content: 'C' });
  const changes = await core.call(routes.bookChanges, { params: from, query: { since: from.revision } });
  expect(changes).toMatchObject({ put: [changed], order: null });
});
