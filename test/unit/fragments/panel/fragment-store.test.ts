import { expect, test, vi } from 'vitest';
import { fragmentContributor } from '../../../../client-extension/features/fragments/search/contributor';
import { inStory } from '../../../../client-extension/features/fragments/settings';
import { SOON } from '../../library/harbour';
import { aCampaignWithFragment } from './campaign-fragments';

async function aStory() {
  const { page, stores, ...setup } = await aCampaignWithFragment();
  const contributor = fragmentContributor(stores);
  const passages = (dryRun = false) =>
    contributor.additions(
      { dryRun, speaker: {}, messages: [{ mes: 'Where is Oswin Thrale?', is_user: true }] },
      page.signal,
    );
  const searches = () => page.network.requests.filter((address) => address.endsWith('/lore/search')).length;
  return { ...setup, passages, searches };
}

test('the story asks for nothing while all is sealed, in a dry run, or with its switch off', async () => {
  const { store, fragment, passages, searches } = await aStory();
  expect(await passages()).toEqual([]);
  await store.decipher(fragment);
  expect(await passages(true)).toEqual([]);
  inStory().value = false;
  expect(await passages()).toEqual([]);
  expect(searches()).toBe(0);

  inStory().value = true;
  expect(await passages()).toMatchObject([{ kind: 'fragment', label: 'Ledger (speculative, 33%)' }]);
  expect(searches()).toBe(1);
});

test('a reseal made elsewhere takes the text out of the discovery and the preview', async () => {
  const { store, fragment, passages, reseal } = await aStory();
  await store.decipher(fragment);
  expect(await passages()).toEqual(await passages(true));
  expect(store.discoveries.value.size).toBe(1);

  await reseal();
  await vi.waitFor(() => expect(store.discoveries.value.size).toBe(0), SOON);
  expect(await passages(true)).toEqual([]);
});

test('a turn whose answer was lost is not spent again when it is retried', async () => {
  const { store, fragment } = await aCampaignWithFragment();
  const connected = globalThis.fetch;
  vi.stubGlobal('fetch', async (address, init) => {
    if (address.endsWith('/decipher-fragment')) await connected(address, init);
    throw new TypeError('The network is down.');
  });
  // A refetch that began before the outage could otherwise still bring the turn's progress.
  await store.loaded();
  await expect(store.decipher(fragment)).rejects.toThrow('may or may not have been stored');

  vi.stubGlobal('fetch', connected);
  expect(await store.decipher(fragment)).toMatchObject({ revealedChunks: 3 });
  expect(await store.decipher(store.fragments.value[0])).toMatchObject({ revealedChunks: 6 });
});
