import { expect, test } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { startPlugin } from '../../support/plugin';
import { aBook, aCampaign, add, edit, remove } from './builders';

test("every change to a book is told in order, with the book's revision", async () => {
  const plugin = await startPlugin();
  const { heard } = await plugin.listen();
  const book = await aBook(plugin);
  await add(plugin, book, { content: 'Ferry' });
  await edit(plugin, book, 1, { content: 'Barge' });
  await remove(plugin, book, 1);
  await plugin.call(routes.updateBook, { params: book, body: { name: 'Port' } });
  await plugin.call(routes.deleteBook, { params: book });
  const { uuid } = book;
  await expect
    .poll(() => heard.filter(({ name }) => name !== 'trash.changed'))
    .toEqual([
      { name: 'lorebook.created', data: { uuid, revision: 1 } },
      { name: 'lorebook.entryAdded', data: { uuid, revision: 2, uids: [1] } },
      { name: 'lorebook.entryUpdated', data: { uuid, revision: 3, uids: [1] } },
      { name: 'lorebook.entryDeleted', data: { uuid, revision: 4, uids: [1] } },
      { name: 'lorebook.updated', data: { uuid, revision: 5 } },
      { name: 'lorebook.deleted', data: { uuid, revision: 5 } },
    ]);
});

test('every open stream hears of worlds and campaigns, though another has closed', async () => {
  const plugin = await startPlugin();
  const [closed, ...open] = [await plugin.listen(), await plugin.listen(), await plugin.listen()];
  closed.close();
  const { world } = await aCampaign(plugin);
  await plugin.call(routes.assignToWorld, { params: world });
  await plugin.call(routes.deleteWorld, { params: world });
  const names = ['world.created', 'campaign.created', 'world.updated', 'campaign.deleted', 'world.deleted'];
  await expect.poll(() => open.map(({ heard }) => heard.map(({ name }) => name))).toEqual([names, names]);
});

test('the stream opens with a heartbeat, and asks not to be compressed', async () => {
  const plugin = await startPlugin();
  const response = await plugin.send('GET', '/events');
  expect(response.headers.get('cache-control')).toContain('no-transform');
  const { value } = await response.body.getReader().read();
  expect(new TextDecoder().decode(value)).toBe('event: heartbeat\ndata: {}\n\n');
});
