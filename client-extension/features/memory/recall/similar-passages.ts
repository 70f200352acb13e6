import { chunk, range, uniqBy } from 'lodash-es';
import { errorMessage } from '../../../../shared/errors/error-message';
import type { IndexedPassage } from '../../../../shared/memory/story-index';
import { checksumOf } from '../../../../shared/text/checksum';
import { withTimeout } from '../../../generation/plan/with-timeout';
import { sourceName } from '../../../host/models/embedding-source';
import { canEmbed, dropCollection, queryCollections, syncCollection } from '../../../host/models/embeddings';
import { resetWarning, warnOnce } from '../../../host/page/toasts';
import { booleanSetting, setting } from '../../../host/settings';
import { t } from '../../../host/translate';

/** A story is embedded in collections of this many passages, so that a new message costs the sync of only the last. */
const COLLECTION_SIZE = 500;
const SEARCH = { ms: 400, limit: 8, characters: 1000 };
const TOPIC = 'memory embeddings';

export const recallByMeaning = () => booleanSetting('memoryEmbeddings', true);

/** How many collections each chat has, by its name, so that they can be deleted with it. */
const collectionCounts = () =>
  setting('memoryCollections', (stored): Readonly<Record<string, number | undefined>> => ({ ...(stored as object) }));

const collectionsOf = (chat: string, count: number) => range(count).map((at) => `memory-${checksumOf(chat)}-${at}`);

export async function dropEmbeddings(chat: string): Promise<void> {
  const { [chat]: count, ...others } = collectionCounts().peek();
  if (count === undefined) return;
  collectionCounts().value = others;
  await Promise.all(collectionsOf(chat, count).map(dropCollection)).catch(console.warn);
}

function warnOfFailure(error: unknown): undefined {
  warnOnce(TOPIC, t`Memory goes by words alone while the embedding source fails: ${errorMessage(error)}`);
}

/** Finds one chat's passages by meaning, where the user has an embedding source. */
export class SimilarPassages {
  readonly #chat: string;
  /** What each collection was last synced with. */
  readonly #synced = new Map<string, string>();
  #isSyncing = false;
  #last: { readonly text: string; readonly found: ReadonlySet<number> } | undefined;

  constructor(chat: string) {
    this.#chat = chat;
  }

  /** Embeds the passages that are new. Never rejects. */
  async sync(passages: readonly IndexedPassage[], signal: AbortSignal): Promise<void> {
    if (!recallByMeaning().peek() || !canEmbed() || this.#isSyncing) return;
    const parts = chunk(passages, COLLECTION_SIZE);
    const counts = collectionCounts();
    if (parts.length > (counts.peek()[this.#chat] ?? 0))
      counts.value = { ...counts.peek(), [this.#chat]: parts.length };
    this.#isSyncing = true;
    try {
      for (const [at, name] of collectionsOf(this.#chat, parts.length).entries()) {
        const version = `${sourceName()} ${parts[at]?.reduce((sum, { checksum }) => sum + checksum, 0)}`;
        if (this.#synced.get(name) === version) continue;
        const texts = uniqBy(parts[at], 'checksum').map(({ checksum, text }) => ({ id: checksum, text }));
        await syncCollection(name, texts, signal);
        this.#synced.set(name, version);
      }
    } catch (error) {
      if (!signal.aborted) warnOfFailure(error);
    } finally {
      this.#isSyncing = false;
    }
  }

  /** The checksums of the passages nearest to a text, the same again for a swipe. Never rejects, nor waits long. */
  async find(text: string): Promise<ReadonlySet<number> | undefined> {
    if (!recallByMeaning().peek() || !canEmbed() || this.#synced.size === 0) return undefined;
    if (this.#last?.text === text) return this.#last.found;
    const hits = await withTimeout(SEARCH.ms, (signal) =>
      queryCollections([...this.#synced.keys()], text.slice(-SEARCH.characters), { limit: SEARCH.limit, signal }),
    ).catch(warnOfFailure);
    if (hits) resetWarning(TOPIC);
    this.#last = { text, found: new Set(hits?.map(({ id }) => id)) };
    return this.#last.found;
  }
}
