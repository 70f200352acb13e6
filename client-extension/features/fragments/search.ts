import { routes } from '../../../shared/contract/routes';
import type { Passage } from '../../../shared/fragments/fragment';
import { queryCollections } from '../../host/embeddings';
import type { Archive } from './archive';
import { collectionOf, embeds, upkeepOf } from './embedding-upkeep';
import { unlessAborted } from './unless-aborted';

/** A message must not wait for a slow source, and nobody asked for its passages, so only close ones will do. */
const PURPOSES = {
  search: { patienceMs: 5_000, threshold: undefined, limit: 20 },
  story: { patienceMs: 500, threshold: 0.7, limit: 8 },
} as const;

type Purpose = keyof typeof PURPOSES;

/** Ids of the chunks nearest in meaning. None where the source is missing, slow or failing: words still match then. */
export async function embeddingHits(archive: Archive, text: string, purpose: Purpose, signal?: AbortSignal) {
  if (!embeds() || archive.openText.peek() === '') return [];
  const { patienceMs, threshold, limit } = PURPOSES[purpose];
  const until = AbortSignal.any([AbortSignal.timeout(patienceMs), ...(signal ? [signal] : [])]);
  // A collection that is behind may still hold text that was resealed, and a query would bring that to the page.
  const upkeep = upkeepOf(archive);
  await unlessAborted(upkeep.catchUp(), until).catch(() => undefined);
  if (!upkeep.upToDate) return [];
  const options = { limit, threshold, signal: until };
  const hits = await queryCollections([collectionOf(archive.scope)], text, options).catch(() => []);
  return hits.map(({ id }) => id);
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
