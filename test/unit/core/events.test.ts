import { expect, test } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { startCore } from '../../support/core/start-core';
import { aBook, add, edit, remove } from './builders';

test("every change to a book is announced in order, with the book's revision", async () => {
  const core = await startCore();
  const { received } = await core.listen();
  const book = await aBook(core);
  await add(core, book, { content: 'Ferry' });
  await edit(core, book, 1, { content: 'Barge' });
  await remove(core, book, 1);
  await core.call(routes.updateBook, { params: book, body: { name: 'Port' } });
  await core.call(routes.deleteBook, { params: book });
  const { uuid } = book;
  await expect
    .poll(() => received.filter(({ name }) => name !== 'trash.changed'))
    .toEqual([
      { name: 'lorebook.created', data: { uuid, revision: 1 } },
      { name: 'lorebook.entryAdded', data: { uuid, revision: 2, uids: [1] } },
      { name: 'lorebook.entryUpdated', data: { uuid, revision: 3, uids: [1] } },
      { name: 'lorebook.entryDeleted', data: { uuid, revision: 4, uids: [1] } },
      { name: 'lorebook.updated', data: { uuid, revision: 5 } },
      { name: 'lorebook.deleted', data: { uuid, revision: 5 } },
    ]);
});
