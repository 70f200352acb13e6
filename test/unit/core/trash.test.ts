import fc from 'fast-check';
import { expect, test } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { startCore } from '../../support/core/start-core';
import { aBook, aCampaign, batch, bookNames, refusal, remove, textsOf, undo } from './builders';

const removeForGood = (core, { trashId }) => core.call(routes.removeFromTrash, { params: { id: trashId } });

test('books keep their order in a world and a campaign, in whatever order they leave the trash', async () => {
  const core = await startCore();
  const anAction = fc.tuple(fc.nat(4), fc.constantFrom('restore', 'restore', 'restore', 'for good'));
  const play = async (actions) => {
    const { world, campaign } = await aCampaign(core);
    const uuids = [];
    for (const name of 'ABCDE') uuids.push((await aBook(core, name)).uuid);
    await core.call(routes.assignToWorld, { params: world, body: { add: uuids } });
    await core.call(routes.assignToCampaign, { params: campaign, body: { add: uuids.slice(1).reverse() } });
    const away = new Map();
    for (const [index, action] of actions) {
      const uuid = uuids[index];
      if (away.get(uuid) === 'gone') continue;
      if (!away.has(uuid)) away.set(uuid, await core.call(routes.deleteBook, { params: { uuid } }));
      else if (action === 'for good') await removeForGood(core, away.get(uuid)).then(() => away.set(uuid, 'gone'));
      else
        await core
          .call(routes.restoreFromTrash, { params: { id: away.get(uuid).trashId } })
          .then(() => away.delete(uuid));
      const present = (list) => list.filter((each) => !away.has(each));
      expect((await core.call(routes.getWorld, { params: world })).lorebooks).toEqual(present(uuids));
      expect((await core.call(routes.getCampaign, { params: campaign })).lorebooks).toEqual(
        present(uuids.slice(1).reverse()),
      );
    }
  };
  const swapped = [0, 1, 0, 1].map((index) => [index, 'restore']);
  await fc.assert(fc.asyncProperty(fc.array(anAction, { minLength: 8, maxLength: 16 }), play), {
    seed: 1,
    numRuns: 12,
    examples: [[swapped]],
  });
});

test('the trash is searched by text, keys and book, and what is found comes back in its place', async () => {
  const core = await startCore();
  const entries = [{ content: 'The FÄHRE sails.' }, { content: 'Bell' }, { content: 'Toll', key: ['fähre'] }];
  const book = await core.call(routes.createBook, { body: { name: 'Harbour', entries } });
  await batch(core, { op: 'delete', book: book.uuid, uids: [1, 2, 3] });
  const found = (query, more) => core.call(routes.listTrash, { query: { query, ...more } });
  expect(await found('fähre', { offset: 1 })).toMatchObject({ total: 2, items: [{ uid: 1 }] });
  expect(await found('harbour bell')).toMatchObject({ total: 1, items: [{ uid: 2 }] });
  expect(await found('content')).toMatchObject({ total: 0 });

  expect(await core.call(routes.restoreManyFromTrash, { body: { query: 'fähre' } })).toEqual({ restored: 2 });
  expect(await textsOf(core, book)).toEqual(['The FÄHRE sails.', 'Toll']);
  await expect(core.call(routes.restoreManyFromTrash, { body: {} })).rejects.toMatchObject(
    refusal(400, 'ids or query'),
  );
});

test('several items are restored together or not at all, an entry after its book', async () => {
  const core = await startCore();
  const [harbour, reef] = [await aBook(core, 'Harbour', ['Ferry']), await aBook(core, 'Reef')];
  const ids = [
    (await remove(core, harbour, 1)).trashId,
    (await core.call(routes.deleteBook, { params: reef })).trashId,
    (await core.call(routes.deleteBook, { params: harbour })).trashId,
  ];
  const restore = (ids) => core.call(routes.restoreManyFromTrash, { body: { ids } });
  await expect(restore(ids.slice(0, 2))).rejects.toMatchObject(refusal(404, 'is in the trash'));
  expect(await bookNames(core)).toEqual([]);
  expect(await restore([...ids, ...ids, 99])).toEqual({ restored: 3 });
  expect(await textsOf(core, harbour)).toEqual(['Ferry']);
});

test('no undo brings back an entry that was deleted for good, while the rest of its step is undone', async () => {
  const core = await startCore();
  const book = await aBook(core, 'Harbour', ['Ferry', 'Bell']);
  const edited = await batch(core, { op: 'update', book: book.uuid, uid: 1, fields: { content: 'Barge' } });
  const deleted = await batch(core, { op: 'delete', book: book.uuid, uids: [1, 2] });
  await removeForGood(core, { trashId: 1 });
  expect(await undo(core, deleted, { force: true })).toMatchObject({ partial: true });
  await expect(undo(core, edited, { force: true })).rejects.toMatchObject(refusal(404, 'deleted for good'));
  expect(await textsOf(core, book)).toEqual(['Bell']);
});

test.each(['entry', 'book'])('nor does undoing the moves that led it to where the %s was deleted', async (what) => {
  const core = await startCore();
  const [first, second, third] = [
    await aBook(core, 'A', ['Twin', 'Twin']),
    await aBook(core, 'B'),
    await aBook(core, 'C'),
  ];
  const moved = await batch(core, { op: 'move', book: first.uuid, uids: [1, 2], to: second.uuid });
  await batch(core, { op: 'move', book: second.uuid, uids: [1], to: third.uuid });
  await removeForGood(
    core,
    await (what === 'entry' ? remove(core, third, 1) : core.call(routes.deleteBook, { params: third })),
  );
  await undo(core, moved, { force: true });
  expect(await core.call(routes.listEntries, { params: first })).toMatchObject([{ uid: 2 }]);
  expect(await textsOf(core, second)).toEqual([]);
});
