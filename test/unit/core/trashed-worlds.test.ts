import { strToU8 } from 'fflate';
import { expect, test } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { aBook, refusal } from './builders';
import { aFragmentWorld, asPassages } from './fragments/fragment-world';

const SOURCE = { anchor: 'a1', chatName: 'Chat', messageId: 1, speaker: 'Marlow', excerpt: 'Dawn.' };
const DRAFT = { title: 'Odrun', content: 'A ferryman.', keywords: ['odrun', 'ferry', 'boat', 'oar', 'river', 'toll'] };
const SECRET = 'The abbot drowned the bell.';

/** A world in mid-play, with a way to read all that the routes tell of it. */
async function aPlayedWorld() {
  const core = await aFragmentWorld();
  const { call, worldId, campaignId, world } = core;
  const campaign = { id: campaignId };
  const chat = { id: campaignId, chatId: 'one' };
  const books = [await aBook(core, 'Harbour'), await aBook(core, 'Reef')];
  await call(routes.assignToWorld, { ...world, body: { add: books.map(({ uuid }) => uuid).reverse() } });
  await call(routes.setDefaultCampaign, { body: { owner: 'group:1', campaignId } });
  const letter = await core.open(await core.upload(strToU8('The heron waits.')));
  const fragment = await core.upload(strToU8(asPassages(['The heron flies.', SECRET])), 'diary.md');
  await core.turn(fragment, { chunksToReveal: 1 });
  const { exchange } = await core.ask('Where is the heron?');
  await call(routes.setEarnedTurns, { params: campaign, body: { repliesPerTurn: 2, turns: 3 } });
  const proposals = [{ kind: 'new', draft: DRAFT, source: SOURCE }];
  const [change] = await call(routes.addChanges, { params: campaign, body: { proposals, apply: true } });
  const sceneFields = { title: 'Dawn', description: '', recap: '', metadata: { messageCount: 1, entries: [] } };
  const scene = await call(routes.addScene, { params: campaign, body: { ...sceneFields, source: SOURCE } });
  await call(routes.putChatState, { params: chat, body: { name: 'Chat', messageCount: 2, anchors: ['a1'] } });
  const readAll = () =>
    Promise.all([
      call(routes.library),
      call(routes.bookUses, { params: books[0] }),
      ...[routes.listFragments, routes.listTurns, routes.getConversation].map((route) => call(route, world)),
      ...[routes.getStory, routes.listStoryChats, routes.getEarnedTurns].map((route) =>
        call(route, { params: campaign }),
      ),
      call(routes.downloadOriginal, { ...world, params: letter }),
      core.search('heron'),
      core.map(),
    ]);
  const remove = {
    world: () => call(routes.deleteWorld, { params: { id: worldId } }),
    campaign: () => call(routes.deleteCampaign, { params: campaign }),
    fragment: (params = fragment) => call(routes.deleteFragment, { params }),
  };
  const restore = ({ trashId }) => call(routes.restoreFromTrash, { params: { id: trashId } });
  const trash = async (query = '') => (await call(routes.listTrash, { query: { query } })).items;
  return { ...core, books, campaign, chat, letter, fragment, exchange, change, scene, readAll, remove, restore, trash };
}

test.each([
  ['world', 'Vael'],
  ['campaign', 'Tides'],
  ['fragment', 'diary'],
])('a deleted %s comes back exactly as it was', async (kind, title) => {
  const played = await aPlayedWorld();
  const before = await played.readAll();
  const deleted = await played.remove[kind]();
  expect(await played.trash(title)).toMatchObject([{ id: deleted.trashId, kind, title, worldName: 'Vael' }]);
  await expect(played.remove[kind]()).rejects.toMatchObject(refusal(404, `"${title}" is in the trash`));
  const { received } = await played.listen();
  await played.restore(deleted);
  expect(await played.readAll()).toEqual(before);
  expect(received).toContainEqual({ name: `${kind}.created`, data: expect.objectContaining({ id: deleted.id }) });
  expect(await played.trash()).toEqual([]);
});

test.each(['world', 'campaign'])('nothing of a deleted %s can be read or changed by its own id', async (kind) => {
  const { call, remove, world, campaign, chat, fragment, exchange, change, scene } = await aPlayedWorld();
  const [turn] = await call(routes.listTurns, world);
  await remove[kind]();
  const calls = [
    [routes.getStory, { params: campaign }],
    [routes.getLineage, { params: chat }],
    [routes.continueChat, { params: chat, body: { from: null } }],
    [routes.decideChanges, { body: { ids: [change.id], decision: 'undo' } }],
    [routes.deleteScene, { params: scene }],
    [routes.getFragment, { ...world, params: fragment }],
    [routes.undoTurn, { params: turn }],
    [routes.answerExchange, { params: exchange, body: { answer: 'There.' } }],
    [routes.setDefaultCampaign, { body: { owner: 'group:2', campaignId: campaign.id } }],
  ];
  for (const [route, input] of calls) {
    await expect(call(route, input), route.path).rejects.toMatchObject(refusal(404, 'in the trash'));
  }
  expect(await call(routes.library)).toMatchObject({ campaigns: [], defaultCampaigns: [] });
});

test("a deleted fragment's text is in no answer, and the trash cannot be searched for it", async () => {
  const played = await aPlayedWorld();
  const deleted = await played.remove.fragment();
  expect(JSON.stringify([await played.readAll(), await played.trash()])).not.toMatch(/flies|abbot/);
  expect([await played.trash('abbot'), await played.trash('flies')]).toEqual([[], []]);
  await played.restore(deleted);
  expect(JSON.stringify([await played.readAll(), await played.search('abbot')])).not.toContain('abbot');
});

test('what was deleted before its world stays in the trash when the world comes back', async () => {
  const { call, remove, restore, trash, readAll } = await aPlayedWorld();
  const before = await readAll();
  const [fragment, campaign, world] = [await remove.fragment(), await remove.campaign(), await remove.world()];
  expect(await trash()).toMatchObject([{ kind: 'world' }]);
  await expect(restore(campaign)).rejects.toMatchObject(refusal(404, '"Vael" is in the trash'));
  await restore(world);
  expect(await trash()).toMatchObject([{ kind: 'campaign' }, { kind: 'fragment' }]);
  const ids = [fragment, campaign, await remove.world()].map(({ trashId }) => trashId);
  expect(await call(routes.restoreManyFromTrash, { body: { ids } })).toEqual({ restored: 3 });
  expect(await readAll()).toEqual(before);
});

test('a book that is deleted and restored while its world is in the trash keeps its place there', async () => {
  const { call, books, remove, restore, world } = await aPlayedWorld();
  const assigned = async () => (await call(routes.getWorld, world)).lorebooks;
  const before = await assigned();
  const deletedWorld = await remove.world();
  expect((await call(routes.bookUses, { params: books[1] })).worlds).toEqual([]);
  const [first, second] = [
    await call(routes.deleteBook, { params: books[1] }),
    await call(routes.deleteBook, { params: books[0] }),
  ];
  await restore(first);
  await restore(deletedWorld);
  expect(await assigned()).toEqual([books[1].uuid]);
  await restore(second);
  expect(await assigned()).toEqual(before);
});

test("emptying the trash leaves no row or file of a world, and the world's books stay", async () => {
  const { call, remove, ports } = await aPlayedWorld();
  for (const each of [remove.fragment, remove.campaign, remove.world]) await each();
  expect(await call(routes.emptyTrash)).toEqual({ removed: 1 });
  const tables = [
    'Trash',
    'Worlds',
    'Campaigns',
    'FragmentChunks',
    'ChunkSearch',
    'Exchanges',
    'StoryChanges',
    'Files',
  ];
  expect(tables.filter((table) => ports.database.open().number(`SELECT count(*) FROM ${table}`) > 0)).toEqual([]);
  expect((await call(routes.spaceUsage)).parts).toMatchObject({ originals: 0, trash: 0 });
  expect(await call(routes.listBooks)).toHaveLength(3);
});
