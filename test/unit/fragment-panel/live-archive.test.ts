import { expect, test, vi } from 'vitest';
import { inStory } from '../../../client-extension/features/fragments/settings';
import { fragmentContributor } from '../../../client-extension/features/fragments/story-passages';
import { aPlayedArchive } from './played-archive';

async function aStory() {
  const { page, archives, ...played } = await aPlayedArchive();
  const contributor = fragmentContributor(archives);
  const passages = (dryRun = false) =>
    contributor.passages({ dryRun, messages: [{ mes: 'Where is Oswin Thrale?' }] }, page.signal);
  const searches = () => page.network.requests.filter((address) => address.endsWith('/lore/search')).length;
  return { ...played, passages, searches };
}

test('the story asks for nothing while all is sealed, in a dry run, or with its switch off', async () => {
  const { archive, fragment, passages, searches } = await aStory();
  expect(await passages()).toEqual([]);
  await archive.decipher(fragment);
  expect(await passages(true)).toEqual([]);
  inStory().value = false;
  expect(await passages()).toEqual([]);
  expect(searches()).toBe(0);

  inStory().value = true;
  expect(await passages()).toMatchObject([{ kind: 'fragment', label: 'Ledger (speculative, 33%)' }]);
  expect(searches()).toBe(1);
});

test('a reseal made elsewhere takes the text out of the discovery and the preview', async () => {
  const { archive, fragment, passages, reseal } = await aStory();
  await archive.decipher(fragment);
  expect(await passages()).toEqual(await passages(true));
  expect(archive.finds.value.size).toBe(1);

  await reseal();
  await vi.waitFor(() => expect(archive.finds.value.size).toBe(0), 10_000);
  expect(await passages(true)).toEqual([]);
});

test('a turn whose answer was lost is not spent again when it is retried', async () => {
  const { archive, fragment } = await aPlayedArchive();
  const connected = globalThis.fetch;
  vi.stubGlobal('fetch', async (address, init) => {
    if (address.endsWith('/decipher-fragment')) await connected(address, init);
    throw new TypeError('The network is down.');
  });
  await expect(archive.decipher(fragment)).rejects.toThrow('cannot be reached');

  vi.stubGlobal('fetch', connected);
  expect(await archive.decipher(fragment)).toMatchObject({ revealedChunks: 3 });
  expect(await archive.decipher(archive.fragments.value[0])).toMatchObject({ revealedChunks: 6 });
});
