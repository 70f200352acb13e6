import { expect, test } from 'vitest';
import { activateBookInChat } from '../../../client-extension/library/activate-book';
import { routes } from '../../../shared/contract/routes';
import { aBook, bookNames, edit, textsOf } from '../core/builders';
import { aHarbour } from '../library/harbour';
import { loseAnswers } from '../library/lose-answers';

const UNKNOWN = 'may or may not have been stored';

/** Makes a call whose every answer is lost. */
async function unanswered(network, call) {
  const reconnect = loseAnswers(network);
  await expect(call()).rejects.toThrow(UNKNOWN);
  reconnect();
}

test('an answer that is lost once is fetched again unnoticed', async () => {
  const { backend, network, params, texts } = await aHarbour();
  loseAnswers(network, 1);
  expect(await backend.call(routes.deleteEntry, { params: { ...params, uid: 1 } })).toMatchObject({ content: 'ferry' });
  expect(texts()).toEqual(['bell']);
});

test('trying again after an unknown outcome runs once, and the time after that is a new action', async () => {
  const { backend, network, params, texts } = await aHarbour();
  const add = (content) => backend.call(routes.addEntry, { params, body: { content } });
  await unanswered(network, () => add('toll'));
  await add('oar');
  expect(await add('toll')).toMatchObject({ uid: 3 });
  await add('toll');
  expect(texts()).toEqual(['ferry', 'bell', 'toll', 'oar', 'toll']);
});

test('trying again runs once after the plugin lost the answer with its worker', async () => {
  const { backend, network, params, texts } = await aHarbour();
  const add = () => backend.call(routes.addEntry, { params, body: { content: 'toll' } });
  const error = { code: 'interrupted', message: `This change ${UNKNOWN}.` };
  const reconnect = loseAnswers(network, Infinity, () => Response.json({ error }, { status: 503 }));
  await expect(add()).rejects.toThrow(UNKNOWN);
  reconnect();
  await add();
  expect(texts()).toEqual(['ferry', 'bell', 'toll']);
});

test('trying again runs once though a reply was counted in between', async () => {
  const { backend, network, params, texts, world } = await aHarbour();
  const { id } = await backend.call(routes.createCampaign, { body: { worldId: world.id, name: 'Voyage' } });
  const add = () => backend.call(routes.addEntry, { params, body: { content: 'toll' } });
  await unanswered(network, add);
  await backend.call(routes.reportReply, { params: { id }, body: { chatId: 'quay', replyCount: 1 } });
  await add();
  expect(texts()).toEqual(['ferry', 'bell', 'toll']);
});

test('a file that is sent again is imported once', async () => {
  const { backend, network, plugin } = await aHarbour();
  const body = new Blob([JSON.stringify({ entries: { 0: { uid: 0, key: ['reef'], content: 'It bites.' } } })]);
  const send = () => backend.call(routes.importBook, { query: { name: 'Reef' }, body });
  await unanswered(network, send);
  await send();
  expect(await bookNames(plugin)).toEqual(['Harbour', 'Reef']);
});

test('a delete that is asked for again after a restore deletes again', async () => {
  const { backend, network, params, texts } = await aHarbour();
  const remove = () => backend.call(routes.deleteEntry, { params: { ...params, uid: 1 } });
  await unanswered(network, remove);
  await backend.call(routes.restoreFromTrash, { params: { id: 1 } });
  await remove();
  expect(texts()).toEqual(['bell']);
});

test('a value that is set again after another was set elsewhere is stored', async () => {
  const { backend, network, plugin, book } = await aHarbour();
  await unanswered(network, () => edit(backend, book, 1, { content: 'barge' }));
  await edit(plugin, book, 1, { content: 'raft' });
  await edit(backend, book, 1, { content: 'barge' });
  expect(await textsOf(plugin, book)).toEqual(['barge', 'bell']);
});

test('the outcome stays unknown when the retry is turned away, while a search claims no change', async () => {
  const { backend, network, world } = await aHarbour();
  const answers = [
    Promise.resolve(new Response(null, { status: 502 })),
    Promise.resolve(new Response(null, { status: 403 })),
  ];
  network.intercept = (_, { method }) =>
    method === 'GET' ? undefined : (answers.shift() ?? Promise.reject(new TypeError('Reset.')));
  await expect(backend.call(routes.createWorld, { body: { name: 'Reef' } })).rejects.toThrow(
    /been stored.*Reload the page/,
  );
  const search = backend.call(routes.searchLore, { body: { worldId: world.id, query: 'bell' } });
  await expect(search).rejects.toThrow(/^The library cannot be reached/);
});

test.each(['/worlds', '/lorebooks', '/campaigns'])(
  'using a book in a chat makes one world and one campaign, though the answer of %s was lost',
  async (path) => {
    const { backend, library, network, plugin } = await aHarbour();
    const book = await aBook(plugin, 'Reef');
    const reconnect = loseAnswers(network);
    const lose = network.intercept;
    network.intercept = (address, init) => (address.endsWith(path) ? lose(address, init) : undefined);
    await expect(activateBookInChat(backend, library, book)).rejects.toThrow(UNKNOWN);
    reconnect();
    await library.refresh();
    await activateBookInChat(backend, library, book);
    expect([library.worlds.value.length, library.campaigns.value.length]).toEqual([2, 2]);
    expect(library.activeBooks.value).toMatchObject([{ name: 'Reef' }]);
  },
);
