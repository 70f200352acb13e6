import { signal } from '@preact/signals';
import { memoize } from 'lodash-es';
import { routes } from '../../../../shared/contract/routes';
import { errorMessage } from '../../../../shared/errors/error-message';
import type { Scope } from '../../../../shared/fragments/fragment';
import { coalesce } from '../../../backend/coalesce';
import { type Attempt, withBackgroundRetries } from '../../../backend/retry';
import type { Backoff } from '../../../host/backoff';
import { sourceName } from '../../../host/models/embedding-source';
import { canEmbed, dropCollection, type EmbeddedText, syncCollection } from '../../../host/models/embeddings';
import type { FragmentStore } from '../fragment-store';
import { collectionSources, searchByMeaning } from '../settings';

const SYNC_BACKOFF: Backoff = { minTimeout: 5_000, maxTimeout: 300_000 };

export const usesEmbeddings = () => searchByMeaning().value && canEmbed();

export function collectionOf({ worldId, campaignId }: Scope): string {
  return campaignId === null ? `fragments-world-${worldId}` : `fragments-campaign-${campaignId}`;
}

/**
 * SillyTavern keeps one copy of a collection for each embedding source, and a sync reaches only the current source's
 * copy. An earlier source's copy would keep resealed text, so it is deleted when the source changes.
 */
async function dropOtherSources(collection: string): Promise<void> {
  const sources = collectionSources();
  const source = sourceName();
  if (sources.peek()[collection] === source) return;
  await dropCollection(collection);
  sources.value = { ...sources.peek(), [collection]: source };
}

/** Deletes a collection and the setting that names its embedding source. */
export async function forgetCollection(collection: string): Promise<void> {
  await dropCollection(collection);
  const sources = collectionSources();
  const { [collection]: source, ...others } = sources.peek();
  if (source !== undefined) sources.value = others;
}

/** Keeps one scope's Vector Storage collection equal to its revealed passages. The core serves no others. */
class EmbeddingSync {
  /** Why the last attempt failed. */
  readonly failure = signal<string | undefined>(undefined);
  readonly #store: FragmentStore;
  readonly #syncing = withBackgroundRetries(
    coalesce(() => this.#sync()),
    SYNC_BACKOFF,
  );
  /** `#targetKey` at the last successful sync, or `undefined` while the collection's content is unknown. */
  #syncedKey: string | undefined;
  #watched = false;

  constructor(store: FragmentStore) {
    this.#store = store;
  }

  get upToDate(): boolean {
    return this.#syncedKey === this.#targetKey;
  }

  /** Syncs the collection unless it is up to date. Never rejects: see `failure`. */
  catchUp(): Promise<void> {
    return this.#syncing.run();
  }

  /** Syncs now, and retries failures with a growing delay until the returned function is called. */
  watch(): () => void {
    this.#watched = true;
    void this.catchUp();
    return () => {
      this.#watched = false;
      this.#syncing.cancelRetries();
    };
  }

  /** Removes resealed text. Without an embedding source single texts cannot be deleted, so the whole collection is. */
  async dropSealed(): Promise<void> {
    await this.#store.refresh();
    if (usesEmbeddings()) return this.catchUp();
    this.#syncedKey = undefined;
    await dropCollection(collectionOf(this.#store.scope));
  }

  get #targetKey(): string {
    return `${sourceName()} ${this.#store.revealedKey.peek()}`;
  }

  async #sync(): Promise<Attempt> {
    const { fragments, revealedKey, scope } = this.#store;
    try {
      if (!usesEmbeddings() || !fragments.peek() || this.upToDate) return 'done';
      const targetKey = this.#targetKey;
      this.#syncedKey = undefined;
      if (revealedKey.peek() === '') await dropCollection(collectionOf(scope));
      else {
        await dropOtherSources(collectionOf(scope));
        await syncCollection(collectionOf(scope), await this.#revealedPassages());
      }
      this.#syncedKey = targetKey;
      this.failure.value = undefined;
      return 'done';
    } catch (error) {
      this.failure.value = errorMessage(error);
      return this.#watched ? 'retry' : 'done';
    }
  }

  async #revealedPassages(): Promise<EmbeddedText[]> {
    const { app, scopeRequest } = this.#store;
    const pages: EmbeddedText[][] = [];
    for (let after: number | null = 0; after !== null; ) {
      const query: typeof scopeRequest.query & { after: number } = { ...scopeRequest.query, after };
      const page = await app.backend.call(routes.listRevealedChunks, { ...scopeRequest, query });
      pages.push(page.chunks);
      after = page.next;
    }
    return pages.flat();
  }
}

export const embeddingSyncOf = memoize((store: FragmentStore) => new EmbeddingSync(store));
