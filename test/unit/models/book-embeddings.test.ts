import { signal } from '@preact/signals';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import {
  dropEmbeddingsOfDeletedBooks,
  syncBookCollection,
} from '../../../client-extension/generation/books/book-embeddings';
import { setting } from '../../../client-extension/host/settings';

const host = vi.hoisted(() => ({
  extensionSettings: { vectors: { source: 'koboldcpp', enabled_world_info: true } },
  textCompletionSettings: { server_urls: { koboldcpp: 'http://127.0.0.1:5001' } },
  saveSettingsDebounced() {},
  getRequestHeaders: () => ({}),
  getStringHash: (text) => text.length,
  t: (strings) => strings.join(''),
}));
vi.mock('../../../client-extension/host/context', () => ({ context: () => host, hostModule: async () => host }));

const FERRY = [{ id: 1, text: 'The ferry sails at dusk.' }];
const collections = new Set();
let vector = [];

beforeEach(() => {
  collections.clear();
  setting('bookCollections', () => []).value = [];
  vector = [0.6, 0.8];
  vi.stubGlobal('fetch', async (path, { body }) => {
    const { collectionId, items } = JSON.parse(body);
    if (path.endsWith('/embed')) return Response.json({ model: 'nomic', embeddings: items.map(() => vector) });
    if (path.endsWith('/insert')) collections.add(collectionId);
    if (path.endsWith('/purge')) collections.delete(collectionId);
    return Response.json([]);
  });
});

function openLibrary() {
  const [books, isLoaded] = [signal([]), signal(false)];
  const lifetime = new AbortController();
  onTestFinished(() => lifetime.abort());
  dropEmbeddingsOfDeletedBooks({ books, isLoaded }, lifetime.signal);
  return (...listed) => {
    books.value = listed.map((book) => ({ link: null, ...book }));
    isLoaded.value = true;
  };
}

test('an empty embedding from KoboldCpp is an error, and is not stored', async () => {
  vector = [];
  await expect(syncBookCollection('a', FERRY)).rejects.toThrow('empty embedding');
  expect(collections.size).toBe(0);
});

test('a book that was deleted while no tab was open loses its embeddings, and the others keep theirs', async () => {
  await Promise.all(['a', 'b', 'Old Port'].map((id) => syncBookCollection(id, FERRY)));
  const list = openLibrary();
  list({ uuid: 'b' }, { uuid: 'c', link: 'Old Port' });
  await expect.poll(() => collections.has('roleforge_book-a')).toBe(false);
  expect(collections.size).toBe(2);
});

test('a book that is deleted while it is being embedded leaves nothing', async () => {
  const list = openLibrary();
  list({ uuid: 'a' });
  const embedding = syncBookCollection('a', FERRY);
  list();
  await embedding;
  await expect.poll(() => collections.size).toBe(0);
});

test('a book that the first release embedded loses its embeddings too', async () => {
  collections.add('roleforge_book-a');
  const list = openLibrary();
  list({ uuid: 'a' });
  list();
  await expect.poll(() => collections.size).toBe(0);
});
