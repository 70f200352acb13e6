import { routes } from '../../../shared/contract/routes';
import type { Passage } from '../../../shared/fragments/fragment';
import { queryCollections } from '../../host/models/embeddings';
import type { Archive } from './archive';
import { collectionOf, embeds, upkeepOf } from './embedding-upkeep';
import { unlessAborted } from './unless-aborted';

/** A message must not wait for a slow source, and nobody asked for its passages, so only close ones will do. */
const PURPOSES = {
  search: { patienceMs: 5_000, threshold: undefined, limit: 20 },
  story: { patienceMs: 500, threshold: 0.7, limit: 8 },
} as const;

type Purpose = keyof typeof PURPOSES;

const REST_MS = 300_000;

/** When a source last made a message wait in vain. The story then does without it for a while. */
const lastTooSlow = new WeakMap<Archive, number>();

async function nearestChunks(archive: Archive, text: string, purpose: Purpose, signal: AbortSignal) {
  // A collection that is behind may still hold text that was resealed, and a query would bring that to the page.
  const upkeep = upkeepOf(archive);
  await upkeep.catchUp();
  if (!upkeep.upToDate || signal.aborted) return [];
  const { threshold, limit } = PURPOSES[purpose];
  const hits = await queryCollections([collectionOf(archive.scope)], text, { limit, threshold, signal });
  return hits.map(({ id }) => id);
}

/** Ids of the chunks nearest in meaning. None where the source is missing, slow or failing: words still match then. */
export async function embeddingHits(archive: Archive, text: string, purpose: Purpose, signal: AbortSignal) {
  const resting = purpose === 'story' && Date.now() < (lastTooSlow.get(archive) ?? 0) + REST_MS;
  if (resting || !embeds() || archive.openText.peek() === '') return [];
  const patience = AbortSignal.timeout(PURPOSES[purpose].patienceMs);
  const until = AbortSignal.any([patience, signal]);
  // A source that runs in the page cannot be stopped.
  const hits = await unlessAborted(nearestChunks(archive, text, purpose, until), until).catch(() => []);
  if (patience.aborted) lastTooSlow.set(archive, Date.now());
  return hits;
}

export async function searchArchive(
  archive: Archive,
  query: string,
  purpose: Purpose,
  signal: AbortSignal,
): Promise<Passage[]> {
  const hits = await embeddingHits(archive, query, purpose, signal);
  const body = { ...archive.scope, query, purpose, limit: PURPOSES[purpose].limit, embeddingHits: hits };
  return (await archive.app.backend.call(routes.searchLore, { body }, { signal })).results;
}
