import { expect, onTestFinished, test, vi } from 'vitest';
import { FragmentStores } from '../../../../client-extension/features/fragments/fragment-stores';
import { collectionOf } from '../../../../client-extension/features/fragments/search/embedding-sync';
import { keepEmbeddingsInSync } from '../../../../client-extension/features/fragments/search/embedding-triggers';
import { searchForStory, searchPassages } from '../../../../client-extension/features/fragments/search/search';
import { dropCollection, queryCollections, syncCollection } from '../../../../client-extension/host/models/embeddings';
import { routes } from '../../../../shared/contract/routes';
import { SOON } from '../../library/harbour';
import { aCampaignWithFragment } from './campaign-fragments';

vi.mock('../../../../client-extension/host/models/embeddings', async (original) => ({
  ...(await original()),
  syncCollection: vi.fn(),
  dropCollection: vi.fn(),
  queryCollections: vi.fn(),
}));

const never = () => new Promise(() => {});

/** One turn has been taken, and its three passages are in the campaign's collection. */
async function anEmbeddedTurn() {
  const collections = new Map();
  syncCollection.mockReset().mockImplementation(async (name, texts) => collections.set(name, texts));
  dropCollection.mockReset().mockImplementation(async (name) => collections.delete(name));
  queryCollections.mockReset().mockResolvedValue([]);

  const setup = await aCampaignWithFragment();
  const { page, stores, store, fragment } = setup;
  const vectors = { source: 'openai', enabled_chats: true };
  page.host.extensionSettings.vectors = vectors;
  const embeddingSync = new AbortController();
  onTestFinished(() => embeddingSync.abort());
  keepEmbeddingsInSync(stores, embeddingSync.signal);
  await store.decipher(fragment);
  const holds = (count) =>
    vi.waitFor(() => expect(collections.get(collectionOf(store.scope)) ?? []).toHaveLength(count), SOON);
  await holds(3);
  const messages = [{ mes: 'Where is Oswin Thrale?', is_user: true }];
  const story = (preview = undefined) => searchForStory(store, { messages, speaker: {}, preview }, page.signal);
  return { ...setup, vectors, embeddingSync, holds, story };
}

test('a deleted fragment leaves the collection of a campaign that is not being played', async () => {
  const { page, plugin, fragment, holds } = await anEmbeddedTurn();
  await page.library.bind(undefined);
  await plugin.call(routes.deleteFragment, { params: { id: fragment.id } });
  await holds(0);
});

test('resealed text leaves its collection though the source has been switched off', async () => {
  const { vectors, reseal, holds } = await anEmbeddedTurn();
  vectors.enabled_chats = false;
  await reseal();
  await holds(0);
});

test('text that was resealed while no page was open leaves its collection when the page next opens', async () => {
  const { page, embeddingSync, reseal, holds } = await anEmbeddedTurn();
  embeddingSync.abort();
  await reseal();
  keepEmbeddingsInSync(new FragmentStores(page, page.signal), page.signal);
  await holds(0);
});

test('another embedding source is given what is open before it is searched', async () => {
  const { page, store, vectors } = await anEmbeddedTurn();
  syncCollection.mockClear();
  vectors.source = 'cohere';
  await searchPassages(store, 'wreck', page.signal);
  expect(syncCollection).toHaveBeenCalledOnce();
});

test('a preview finds passages by their words, and asks no embedding source', async () => {
  const { story } = await anEmbeddedTurn();
  expect(await story(true)).toHaveLength(1);
  expect(queryCollections).not.toHaveBeenCalled();
});

test('a source that never answers costs the story no passage, and is not waited for again', async () => {
  const { story } = await anEmbeddedTurn();
  queryCollections.mockImplementation(never);
  expect(await story()).toHaveLength(1);
  expect(await story()).toHaveLength(1);
  expect(queryCollections).toHaveBeenCalledOnce();
});

test('an embedding that fails after the player has left is not retried', async () => {
  const { store, fragment, embeddingSync } = await anEmbeddedTurn();
  let fail: (error: Error) => void;
  syncCollection.mockClear().mockReturnValue(new Promise((_, reject) => (fail = reject)));
  await store.decipher(fragment);
  await vi.waitFor(() => expect(syncCollection).toHaveBeenCalled(), SOON);
  embeddingSync.abort();

  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  fail(new Error('The source is down.'));
  await vi.advanceTimersByTimeAsync(0);
  expect(vi.getTimerCount()).toBe(0);
});

/** Takes a second turn under one source, and undoes it under `source`. */
async function undoUnder(source) {
  const { plugin, store, fragment, vectors, holds } = await anEmbeddedTurn();
  await store.decipher(fragment);
  await holds(6);
  dropCollection.mockClear();
  vectors.source = source;
  const { id } = (await plugin.call(routes.listTurns, store.scopeRequest)).find(({ undoable }) => undoable);
  await plugin.call(routes.undoTurn, { params: { id } });
  await holds(3);
  return collectionOf(store.scope);
}

test('a partial reseal deletes the copy that an earlier embedding source holds', async () => {
  const collection = await undoUnder('cohere');
  expect(dropCollection.mock.calls).toEqual([[collection]]);
});

test('a partial reseal under the same source does not embed the rest anew', async () => {
  await undoUnder('openai');
  expect(dropCollection).not.toHaveBeenCalled();
});
