import { hostModule } from '../context';
import { t } from '../translate';
import { postForEmbedding, sourceFields, vectorSettings } from './embedding-source';

/** A text to embed. `id` is the caller's own, and comes back from a query. */
export interface EmbeddedText {
  readonly id: number;
  readonly text: string;
}

export interface EmbeddingHit {
  readonly collection: string;
  readonly id: number;
}

/** Vector Storage's settings for World Info. */
export interface WorldInfoEmbedding {
  /** How many of the last messages make the query. */
  readonly queryDepth: number;
  readonly maxEntries: number;
  readonly threshold: number;
  /** Every entry takes part, not only the vectorized ones. */
  readonly allEntries: boolean;
}

/** Texts are inserted in batches, so a failure loses at most one batch and the next sync continues from there. */
const BATCH_SIZE = 20;
const DEFAULT_THRESHOLD = 0.25;

/** Whether the user has an embedding source set up and switched on. Without one, call nothing else here. */
export function canEmbed(): boolean {
  return vectorSettings() !== null;
}

/** `null` unless Vector Storage is switched on for World Info. */
export function worldInfoEmbedding(): WorldInfoEmbedding | null {
  const settings = vectorSettings();
  if (!settings?.enabled_world_info) return null;
  return {
    queryDepth: settings.query ?? 2,
    maxEntries: settings.max_entries ?? 5,
    threshold: settings.score_threshold ?? DEFAULT_THRESHOLD,
    allEntries: settings.enabled_for_all ?? false,
  };
}

async function callVectors(action: string, body: object, texts: readonly string[], signal?: AbortSignal) {
  const settings = vectorSettings();
  if (!settings) throw new Error(t`No embedding source is switched on in SillyTavern's Vector Storage settings.`);
  return postForEmbedding(
    `/api/vector/${action}`,
    { ...(await sourceFields(settings, texts, signal)), ...body },
    signal,
  );
}

/** Prefixes a name, to keep it apart from SillyTavern's own collections. */
const collectionId = (name: string) => `roleforge_${name}`;

async function runSync(name: string, texts: readonly EmbeddedText[], signal?: AbortSignal): Promise<void> {
  const { getStringHash } = await hostModule<{ getStringHash(text: string): number }>('/scripts/utils.js');
  const collection = { collectionId: collectionId(name) };
  const wanted = new Map(texts.map(({ id, text }) => [getStringHash(`${id}:${text}`), { index: id, text }]));
  const stored = new Set<number>(await (await callVectors('list', collection, [], signal)).json());

  const stale = [...stored].filter((hash) => !wanted.has(hash));
  if (stale.length > 0) await callVectors('delete', { ...collection, hashes: stale }, [], signal);

  const missing = [...wanted].filter(([hash]) => !stored.has(hash)).map(([hash, item]) => ({ hash, ...item }));
  for (let start = 0; start < missing.length; start += BATCH_SIZE) {
    const items = missing.slice(start, start + BATCH_SIZE);
    await callVectors(
      'insert',
      { ...collection, items },
      items.map(({ text }) => text),
      signal,
    );
  }
}

const lastWrites = new Map<string, Promise<void>>();

/** SillyTavern stores a text twice if it is sent twice, and an insert brings a deleted collection back. */
function afterEarlierWrites(name: string, write: () => Promise<void>): Promise<void> {
  const writing = lastWrites.get(name)?.then(write, write) ?? write();
  lastWrites.set(name, writing);
  return writing;
}

/**
 * Makes a collection hold exactly these texts, embedding only those that it lacks. Rejects if the source fails;
 * call it again to retry. `name` becomes a folder's name, so keep to letters, digits and hyphens.
 */
export function syncCollection(name: string, texts: readonly EmbeddedText[], signal?: AbortSignal): Promise<void> {
  return afterEarlierWrites(name, () => runSync(name, texts, signal));
}

/**
 * The `limit` texts nearest to `text` over all the collections, best first within each.
 * `threshold` is the least similarity, from 0 to 1: by default the user's own.
 */
export async function queryCollections(
  names: readonly string[],
  text: string,
  options: { readonly limit: number; readonly threshold?: number; readonly signal?: AbortSignal },
): Promise<EmbeddingHit[]> {
  if (names.length === 0 || text.trim() === '') return [];
  const threshold = options.threshold ?? vectorSettings()?.score_threshold ?? DEFAULT_THRESHOLD;
  const query = { collectionIds: names.map(collectionId), searchText: text, topK: options.limit, threshold };
  const response = await callVectors('query-multi', query, [text], options.signal);
  const found: Record<string, { metadata: { index: number }[] }> = await response.json();
  return names.flatMap((collection) =>
    (found[collectionId(collection)]?.metadata ?? []).map(({ index }) => ({ collection, id: index })),
  );
}

/** Deletes a collection under every source. It needs no source to be on. */
export function dropCollection(name: string): Promise<void> {
  return afterEarlierWrites(name, async () => {
    await postForEmbedding('/api/vector/purge', { collectionId: collectionId(name) });
  });
}
