import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { activateBookInChat } from '../../../client-extension/library/activate-book';
import {
  bookNamed,
  campaignNamed,
  uniqueBookName,
  uniqueCampaignName,
} from '../../../client-extension/library/find-by-name';
import { routes } from '../../../shared/contract/routes';
import { startPlugin } from '../../support/plugin';
import { aHarbour } from './harbour';
import { openPage } from './page';

/** Waits for the load that follows the opening of the event stream. */
async function streamOpened({ requests }: { requests: string[] }) {
  await expect.poll(() => requests.filter((address) => address.endsWith('/library')).length).toBeGreaterThan(1);
}

describe('an open book', () => {
  test('shows a write as soon as its call resolves, and fetches only what changed', async () => {
    const { backend, network, opened, params, texts } = await aHarbour();
    const [ferry, bell] = opened.value.entries;
    network.requests.length = 0;

    await backend.call(routes.updateEntry, { params: { ...params, uid: bell.uid }, body: { content: 'gong' } });
    expect(texts()).toEqual(['ferry', 'gong']);
    expect(opened.value.entries[0]).toBe(ferry);
    await backend.call(routes.deleteEntry, { params: { ...params, uid: ferry.uid } });
    expect(texts()).toEqual(['gong']);
    expect(network.requests.filter((address) => address.endsWith('/compact'))).toEqual([]);
  });

  test('follows another device, also after a restore from the trash', async () => {
    const { plugin, library, params, texts } = await aHarbour();
    await plugin.call(routes.addEntry, { params, body: { content: 'tide' } });
    await expect.poll(texts).toEqual(['ferry', 'bell', 'tide']);

    const { trashId } = await plugin.call(routes.deleteBook, { params });
    await expect.poll(() => library.books.value).toEqual([]);
    await plugin.call(routes.restoreFromTrash, { params: { id: trashId } });
    await plugin.call(routes.addEntry, { params, body: { content: 'gull' } });
    await expect.poll(texts).toEqual(['ferry', 'bell', 'tide', 'gull']);
  });

  test('is fetched again when a snapshot is restored', async () => {
    const { backend, params, texts } = await aHarbour();
    const { id } = await backend.call(routes.takeSnapshot, {});
    await backend.call(routes.addEntry, { params, body: { content: 'tide' } });
    await backend.call(routes.restoreSnapshot, { params: { id } });
    expect(texts()).toEqual(['ferry', 'bell']);
  });

  test('stays while the plugin is away, and catches up when it returns', async () => {
    const { plugin, backend, library, network, params, texts } = await aHarbour();
    plugin.stop();
    await expect(backend.call(routes.listBooks, {})).rejects.toMatchObject({ code: 'unreachable' });
    await expect.poll(() => backend.status.value).toBe('unreachable');
    expect(library.books.value).toHaveLength(1);

    const restarted = await startPlugin({ dataRoot: plugin.dataRoot });
    await restarted.call(routes.addEntry, { params, body: { content: 'tide' } });
    network.origin = restarted.origin;
    await expect.poll(texts).toEqual(['ferry', 'bell', 'tide']);
    expect(backend.status.value).toBe('ready');
  });

  test('catches up by itself after one failed load, with no further event', async () => {
    const { plugin, library, network, params, texts } = await aHarbour();
    await streamOpened(network);
    let failures = 1;
    network.intercept = (address) =>
      address.endsWith('/library') && failures-- > 0 ? Promise.resolve(new Response('', { status: 502 })) : undefined;
    await plugin.call(routes.addEntry, { params, body: { content: 'tide' } });
    await expect.poll(texts).toEqual(['ferry', 'bell', 'tide']);
    expect(library.loadError.value).toBeUndefined();
  });

  test('gives up on an answer that never comes, so that writes do not wait for ever', async () => {
    const { backend, library, network, params, texts } = await aHarbour();
    const timeouts = new Map();
    const byHand = vi.spyOn(AbortSignal, 'timeout').mockImplementation(() => {
      const timeout = new AbortController();
      timeouts.set(timeout.signal, timeout);
      return timeout.signal;
    });
    onTestFinished(() => byHand.mockRestore());
    const unansweredUntilTimeout = (signal) =>
      new Promise((_, reject) => {
        signal.addEventListener('abort', () => reject(signal.reason));
        timeouts.get(signal)?.abort(new DOMException('', 'TimeoutError'));
      });
    // The write's answer and its event each refetch the book. If the first refetch has failed, the second asks for it whole.
    network.intercept = (address, { signal }) =>
      /\/(changes|compact)/.test(address) ? unansweredUntilTimeout(signal) : undefined;
    await backend.call(routes.addEntry, { params, body: { content: 'tide' } });
    expect(library.loadError.value).toContain('cannot be reached');
    network.intercept = () => undefined;
    await expect.poll(texts).toEqual(['ferry', 'bell', 'tide']);
  });
});

test('a book keeps its identity in the list when another is added before it', async () => {
  const { backend, library } = await aHarbour();
  const [harbour] = library.books.value;
  const worlds = library.worlds.value;
  await backend.call(routes.createBook, { body: { name: 'Anchorage' } });
  expect(library.books.value[1]).toBe(harbour);
  expect(library.worlds.value).toBe(worlds);
});

test('a download keeps a file name that is not ASCII', async () => {
  const { backend } = await aHarbour();
  const { uuid } = await backend.call(routes.createBook, { body: { name: 'Hafen 港' } });
  const { filename } = await backend.call(routes.exportBook, { params: { uuid }, query: {} });
  expect(filename).toBe('Hafen 港.json');
});

describe('a chat', () => {
  const played = [{ is_user: true }];

  test('has its campaign’s books as it opens, until the campaign is deleted', async () => {
    const { backend, library, campaign, openChat } = await aHarbour();
    openChat({ chat: played, chatMetadata: { roleforge: { campaignId: campaign.id } } });
    expect(library.activeBooks.value).toMatchObject([{ name: 'Harbour' }]);
    await backend.call(routes.deleteCampaign, { params: { id: campaign.id } });
    expect(library.activeBooks.value).toEqual([]);
    expect(library.campaignUnavailable.value).toBe(false);
  });

  test('takes its character’s default only if it is new and was never unbound', async () => {
    const { backend, library, campaign, openChat, host } = await aHarbour();
    await backend.call(routes.setDefaultCampaign, { body: { owner: 'character:Marlow.png', campaignId: campaign.id } });
    openChat({ chat: played });
    expect(library.campaign.value).toBeUndefined();
    openChat({ chat: [{ is_user: false }] });
    expect(library.campaign.value).toEqual(campaign);
    await library.bind(undefined);
    openChat({ chatMetadata: host.chatMetadata });
    expect(library.campaign.value).toBeUndefined();
  });

  test('that has been played since it opened is left alone by a default that is chosen later', async () => {
    const { backend, library, campaign, openChat, host } = await aHarbour();
    openChat({ chat: [] });
    host.chat.push(...played);
    await backend.call(routes.setDefaultCampaign, { body: { owner: 'character:Marlow.png', campaignId: campaign.id } });
    expect(library.campaign.value).toBeUndefined();
  });

  test('takes its default even if its first message is quicker than the library', async () => {
    const plugin = await startPlugin();
    const { id: worldId } = await plugin.call(routes.createWorld, { body: { name: 'Coast' } });
    const campaign = await plugin.call(routes.createCampaign, { body: { worldId, name: 'Winter' } });
    await plugin.call(routes.setDefaultCampaign, { body: { owner: 'character:Marlow.png', campaignId: campaign.id } });
    const { library, host } = openPage(plugin.origin);
    host.chat.push(...played);
    await library.ready();
    expect(library.campaign.value).toEqual(campaign);
  });

  test('of a group takes the group’s default, and not that of the member who is speaking', async () => {
    const { backend, library, campaign, world, openChat } = await aHarbour();
    const voyage = await backend.call(routes.createCampaign, { body: { worldId: world.id, name: 'Voyage' } });
    await backend.call(routes.setDefaultCampaign, { body: { owner: 'character:Marlow.png', campaignId: campaign.id } });
    await backend.call(routes.setDefaultCampaign, { body: { owner: 'group:17', campaignId: voyage.id } });
    openChat({ groupId: '17' });
    expect(library.campaign.value).toEqual(voyage);
  });

  test('has its own campaign before a Quick Reply’s listener runs', async () => {
    const seen: unknown[] = [];
    const { library, campaign, openChat } = await aHarbour([() => seen.push(library.campaign.value?.name)]);
    openChat({ chat: played, chatMetadata: { roleforge: { campaignId: campaign.id } } });
    openChat({ chat: played });
    expect(seen).toEqual(['Winter', undefined]);
  });

  test('is not given the book that was chosen for another character’s chat of the same name', async () => {
    const { backend, library, book, openChat, host } = await aHarbour();
    const playing = activateBookInChat(backend, library, book);
    openChat({ chatId: host.chatId, characterId: 1 });
    await expect(playing).rejects.toThrow('Another chat was opened');
    expect(library.campaign.value).toBeUndefined();
  });

  test.each(['by hand', 'by default'])('that was bound %s joins no campaign of another library', async (how) => {
    const home = await aHarbour();
    const body = { owner: 'character:Marlow.png', campaignId: home.campaign.id };
    await (how === 'by hand'
      ? home.library.bind(home.campaign)
      : home.backend.call(routes.setDefaultCampaign, { body }));
    const chatMetadata = JSON.parse(JSON.stringify(home.host.chatMetadata));
    home.openChat({ chat: played, chatMetadata });
    expect(home.library.campaign.value).toEqual(home.campaign);

    const abroad = await aHarbour();
    expect(abroad.campaign.id).toBe(home.campaign.id);
    abroad.openChat({ chat: played, chatMetadata });
    expect(abroad.library.campaign.value).toBeUndefined();
    await abroad.library.bind(abroad.campaign);
    expect(abroad.library.campaign.value).toEqual(abroad.campaign);
  });

  test('knows that its campaign is unavailable when there is no plugin', async () => {
    const plugin = await startPlugin();
    const { backend, library, openChat } = openPage(`${plugin.origin}/elsewhere`);
    await library.ready();
    expect([backend.status.value, library.campaignUnavailable.value]).toEqual(['missing', false]);
    openChat({ chatMetadata: { roleforge: { campaignId: 1 } } });
    expect(library.campaignUnavailable.value).toBe(true);
  });

  test('that plays a book gets a campaign of its own, in the world that is made of that book', async () => {
    const { backend, library, book, world, openChat } = await aHarbour();
    await activateBookInChat(backend, library, book);
    openChat({});
    await activateBookInChat(backend, library, book);
    expect(library.campaign.value).toMatchObject({ name: 'Harbour with Marlow 2', worldId: world.id });
  });
});

test('a name is matched in any letter case, and one that several share is refused with the choices', async () => {
  const { backend, library, campaign } = await aHarbour();
  expect(bookNamed(library, 'HARBOUR').name).toBe('Harbour');
  const { id: worldId } = await backend.call(routes.createWorld, { body: { name: 'Hills' } });
  await backend.call(routes.createCampaign, { body: { worldId, name: 'Winter' } });
  const none = await backend.call(routes.createCampaign, { body: { worldId, name: 'none' } });

  expect(() => campaignNamed(library, 'winter')).toThrow('“Coast/Winter”, “Hills/Winter”');
  expect(() => campaignNamed(library, 'Spring')).toThrow('no campaign named “Spring”');
  expect(campaignNamed(library, 'Coast/Winter')).toEqual(campaign);
  expect(uniqueCampaignName(library, none)).toBe('Hills/none');
});

test('a book whose name is shared, or would break a command, is offered by its uuid', async () => {
  const { backend, library } = await aHarbour();
  for (const name of ['Old tides', 'Ebb | flow', 'Harbour']) await backend.call(routes.createBook, { body: { name } });
  const books = library.books.value;
  const offered = books.map((book) => uniqueBookName(library, book));
  expect(offered.filter((name) => !books.some(({ uuid }) => uuid === name))).toEqual(['Old tides']);
  expect(offered.map((name) => bookNamed(library, name))).toEqual(books);
});
