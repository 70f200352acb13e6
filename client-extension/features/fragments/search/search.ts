import { routes } from '../../../../shared/contract/routes';
import type { Passage } from '../../../../shared/fragments/fragment';
import { queryCollections } from '../../../host/models/embeddings';
import type { FragmentStore } from '../fragment-store';
import { unlessAborted } from '../unless-aborted';
import { collectionOf, embeddingSyncOf, usesEmbeddings } from './embedding-sync';

/** A message must not wait for a slow source, and nobody asked for its passages, so only close ones will do. */
const PURPOSES = {
  search: { patienceMs: 5_000, threshold: undefined, limit: 20 },
  story: { patienceMs: 500, threshold: 0.7, limit: 8 },
} as const;

type Purpose = keyof typeof PURPOSES;

const REST_MS = 300_000;

/** When a source last made a message wait in vain. The story then does without it for a while. */
const lastTooSlow = new WeakMap<FragmentStore, number>();

async function nearestChunks(store: FragmentStore, text: string, purpose: Purpose, signal: AbortSignal) {
  // A collection that is behind may still hold text that was resealed, and a query would bring that to the page.
  const upkeep = embeddingSyncOf(store);
  await upkeep.catchUp();
  if (!upkeep.upToDate || signal.aborted) return [];
  const { threshold, limit } = PURPOSES[purpose];
  const hits = await queryCollections([collectionOf(store.scope)], text, { limit, threshold, signal });
  return hits.map(({ id }) => id);
}

/** Ids of the chunks nearest in meaning. None where the source is missing, slow or failing: words still match then. */
export async function embeddingHits(store: FragmentStore, text: string, purpose: Purpose, signal: AbortSignal) {
  const resting = purpose === 'story' && Date.now() < (lastTooSlow.get(store) ?? 0) + REST_MS;
  if (resting || !usesEmbeddings() || store.revealedKey.peek() === '') return [];
  const patience = AbortSignal.timeout(PURPOSES[purpose].patienceMs);
  const until = AbortSignal.any([patience, signal]);
  // A source that runs in the page cannot be stopped.
  const hits = await unlessAborted(nearestChunks(store, text, purpose, until), until).catch(() => []);
  if (patience.aborted) lastTooSlow.set(store, Date.now());
  return hits;
}

export async function searchPassages(
  store: FragmentStore,
  query: string,
  purpose: Purpose,
  signal: AbortSignal,
): Promise<Passage[]> {
  const hits = await embeddingHits(store, query, purpose, signal);
  const body = { ...store.scope, query, purpose, limit: PURPOSES[purpose].limit, embeddingHits: hits };
  return (await store.app.backend.call(routes.searchLore, { body }, { signal })).results;
}
