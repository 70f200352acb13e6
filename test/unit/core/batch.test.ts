import fc from 'fast-check';
import { expect, test } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { startPlugin } from '../../support/plugin';
import { aBook, edit, entriesOf, refusal, textsOf } from './builders';

const batch = (plugin, ...operations) => plugin.call(routes.batch, { body: { operations } });
const undo = (plugin, { stepId }, body) => plugin.call(routes.undoStep, { params: { id: stepId }, body });
const trashed = async (plugin) => (await plugin.call(routes.listTrash)).items.map(({ excerpt }) => excerpt).sort();

async function twoBooks() {
  const plugin = await startPlugin();
  return { plugin, from: await aBook(plugin, 'From', ['a', 'b', 'c', 'd']), to: await aBook(plugin, 'To', ['z']) };
}

test('edits, moves, copies and deletes are one step, which can be undone and redone', async () => {
  const { plugin, from, to } = await twoBooks();
  const state = async () => [await textsOf(plugin, from), await textsOf(plugin, to), await trashed(plugin)];
  const step = await batch(
    plugin,
    { op: 'update', book: from.uuid, uid: 4, fields: { content: 'D' } },
    { op: 'move', book: from.uuid, uids: [1], to: to.uuid },
    { op: 'copy', book: from.uuid, uids: [2], to: to.uuid },
    { op: 'delete', book: from.uuid, uids: [3, 3] },
  );
  const done = [['b', 'D'], ['z', 'a', 'b'], ['c']];
  expect(await state()).toEqual(done);
  expect(step).toMatchObject({ books: [{ entryCount: 2 }, { entryCount: 3 }], created: [{ uid: 2 }, { uid: 3 }] });
  const undone = await undo(plugin, step);
  expect(await state()).toEqual([['a', 'b', 'c', 'd'], ['z'], []]);
  await undo(plugin, undone);
  expect(await state()).toEqual(done);
});

test('a batch that fails at its end changes nothing and tells nobody', async () => {
  const { plugin, from, to } = await twoBooks();
  const { heard } = await plugin.listen();
  const failing = batch(
    plugin,
    { op: 'move', book: from.uuid, uids: [1], to: to.uuid },
    { op: 'delete', book: from.uuid, uids: [9] },
  );
  await expect(failing).rejects.toMatchObject(refusal(404, 'no entry 9'));
  expect([await entriesOf(plugin, from), await entriesOf(plugin, to)]).toEqual([from.entries, to.entries]);
  await aBook(plugin);
  await expect.poll(() => heard.map(({ name }) => name)).toEqual(['lorebook.created']);
});

test('undo does not overwrite a later edit unless forced, and then keeps it', async () => {
  const { plugin, from, to } = await twoBooks();
  const step = await batch(plugin, { op: 'copy', book: from.uuid, uids: [1], to: to.uuid });
  await edit(plugin, to, 2, { content: 'later' });
  await expect(undo(plugin, step)).rejects.toMatchObject({ status: 409, code: 'changed-since' });
  await undo(plugin, step, { force: true });
  expect([await textsOf(plugin, to), await trashed(plugin)]).toEqual([['z'], ['later']]);
});

test('undo and redo leave alone what was typed later into fields that the step did not change', async () => {
  const { plugin, from } = await twoBooks();
  const step = await batch(
    plugin,
    { op: 'update', book: from.uuid, uid: 1, fields: { sticky: 3 } },
    { op: 'reorder', book: from.uuid, uids: [2, 1] },
  );
  const [done] = await entriesOf(plugin, from);
  await edit(plugin, from, 1, { content: 'later' });
  const undone = await undo(plugin, step);
  const { displayIndex } = from.entries[0];
  expect((await entriesOf(plugin, from))[0]).toMatchObject({ content: 'later', sticky: 0, displayIndex });
  await edit(plugin, from, 1, { content: 'later still' });
  await undo(plugin, undone);
  expect((await entriesOf(plugin, from))[0]).toMatchObject({
    content: 'later still',
    sticky: 3,
    displayIndex: done.displayIndex,
  });
});

test('a forced undo replaces only the fields that the step changed', async () => {
  const { plugin, from } = await twoBooks();
  const step = await batch(plugin, { op: 'update', book: from.uuid, uid: 1, fields: { sticky: 3 } });
  await edit(plugin, from, 1, { content: 'later', sticky: 5 });
  await expect(undo(plugin, step)).rejects.toMatchObject({ code: 'changed-since' });
  await undo(plugin, step, { force: true });
  expect((await entriesOf(plugin, from))[0]).toMatchObject({ content: 'later', sticky: 0 });
});

test('a move cannot be undone once the book that it came from is gone for good', async () => {
  const { plugin, from, to } = await twoBooks();
  const step = await batch(plugin, { op: 'move', book: from.uuid, uids: [1], to: to.uuid });
  await plugin.call(routes.deleteBook, { params: from });
  await plugin.call(routes.emptyTrash);
  await expect(undo(plugin, step)).rejects.toMatchObject(refusal(404, 'no longer'));
  expect(await textsOf(plugin, to)).toEqual(['z', 'a']);
});

test('a moved entry takes its history along', async () => {
  const { plugin, from, to } = await twoBooks();
  await edit(plugin, from, 1, { content: 'A' });
  await batch(plugin, { op: 'move', book: from.uuid, uids: [1], to: to.uuid });
  const history = await plugin.call(routes.entryHistory, { params: { uuid: to.uuid, uid: 2 } });
  expect(history).toMatchObject([{ entry: { uid: 2, content: 'a' } }]);
});

test("reordering changes the table's order, even among equal places, but not the book's order or its history", async () => {
  const { plugin, from } = await twoBooks();
  await edit(plugin, from, 2, { displayIndex: 0 });
  await batch(plugin, { op: 'reorder', book: from.uuid, uids: [4, 2, 1, 3] });
  const entries = await entriesOf(plugin, from);
  expect(entries.map(({ uid, displayIndex }) => [uid, displayIndex])).toEqual([
    [1, 2],
    [2, 1],
    [3, 3],
    [4, 0],
  ]);
  expect(await plugin.call(routes.entryHistory, { params: { uuid: from.uuid, uid: 4 } })).toEqual([]);
});

/** What a page does with the answer of `bookChanges`. */
async function caughtUp(plugin, copy) {
  const { book, put, order } = await plugin.call(routes.bookChanges, { params: copy, query: { since: copy.revision } });
  const byUid = new Map([...copy.entries, ...put].map((entry) => [entry.uid, entry]));
  return { ...copy, ...book, entries: order ? order.map((uid) => byUid.get(uid)) : [...byUid.values()] };
}

test('after any steps and their undoing in turn, every older copy catches up and the book is as it began', async () => {
  const plugin = await startPlugin();
  const kinds = fc.array(fc.tuple(fc.constantFrom('add', 'update', 'delete', 'copy', 'reorder'), fc.nat()), {
    maxLength: 5,
  });
  const timeless = ({ entries }) => entries.map(({ revision, updatedAt, ...entry }) => entry);

  const holds = async (plan) => {
    const copies = [await aBook(plugin, 'Harbour', [...'abcdef'])];
    const { uuid } = copies[0];
    const keepCopy = async () => copies.push(await plugin.call(routes.getBook, { params: { uuid } }));
    const steps = [];
    for (const [op, pick] of plan) {
      const all = copies.at(-1).entries.map(({ uid }) => uid);
      const uid = all[pick % all.length];
      const fields = { content: `text ${pick}` };
      const uids = op === 'reorder' ? all.toReversed() : [uid];
      steps.unshift(await batch(plugin, { op, book: uuid, to: uuid, uid, uids, fields, entry: fields }));
      await keepCopy();
      expect(await caughtUp(plugin, copies.at(-2))).toEqual(copies.at(-1));
    }
    for (const step of steps) await undo(plugin, step).then(keepCopy);
    for (const copy of copies) expect(await caughtUp(plugin, copy)).toEqual(copies.at(-1));
    expect(timeless(copies.at(-1))).toEqual(timeless(copies[0]));
  };
  await fc.assert(fc.asyncProperty(kinds, holds), { seed: 7, numRuns: 25 });
});

test('catching up on one edit fetches that entry alone', async () => {
  const { plugin, from } = await twoBooks();
  const changed = await edit(plugin, from, 3, { content: 'C' });
  const changes = await plugin.call(routes.bookChanges, { params: from, query: { since: from.revision } });
  expect(changes).toMatchObject({ put: [changed], order: null });
});
