import { signal } from '@preact/signals';
import { memoize, omit } from 'lodash-es';
import { routes } from '../../../../shared/contract/routes';
import { errorMessage } from '../../../../shared/errors/error-message';
import type { Scope } from '../../../../shared/fragments/fragment';
import { coalesce } from '../../../backend/coalesce';
import { sourceName } from '../../../host/models/embedding-source';
import { canEmbed, dropCollection, type EmbeddedText, syncCollection } from '../../../host/models/embeddings';
import type { FragmentStore } from '../fragment-store';
import { collectionSources, searchByMeaning } from '../settings';

const FIRST_RETRY_MS = 5_000;
const LONGEST_RETRY_MS = 300_000;

export const usesEmbeddings = () => searchByMeaning().value && canEmbed();

export function collectionOf({ worldId, campaignId }: Scope): string {
  return campaignId === null ? `fragments-world-${worldId}` : `fragments-campaign-${campaignId}`;
}

/**
 * SillyTavern keeps a copy of a collection for each source, and a sync reaches only the present one's.
 * An earlier source's copy would keep text that is later resealed, so it goes before another source takes over.
 */
async function dropOtherSources(collection: string): Promise<void> {
  const sources = collectionSources();
  const source = sourceName();
  if (sources.peek()[collection] === source) return;
  await dropCollection(collection);
  sources.value = { ...sources.peek(), [collection]: source };
}

export async function forgetCollection(collection: string): Promise<void> {
  await dropCollection(collection);
  const sources = collectionSources();
  if (collection in sources.peek()) sources.value = omit(sources.peek(), collection);
}

/** Keeps one scope's collection to exactly its revealed chunks, which are all that the plugin will hand out. */
class EmbeddingSync {
  /** Why the last attempt failed. */
  readonly failure = signal<string | undefined>(undefined);
  readonly #archive: FragmentStore;
  readonly #syncing = coalesce(() => this.#sync());
  /** What `#wanted` was when the collection last matched it, or `undefined` while that is in doubt. */
  #embedded: string | undefined;
  #retry: { timer?: ReturnType<typeof setTimeout>; delay: number } = { delay: FIRST_RETRY_MS };
  #watched = false;

  constructor(store: FragmentStore) {
    this.#archive = store;
  }

  get upToDate(): boolean {
    return this.#embedded === this.#wanted;
  }

  /** Never rejects, and makes no request while the collection is up to date. */
  catchUp(): Promise<void> {
    return this.#syncing();
  }

  /** Catches up, and retries failures until what it gives is called. */
  watch(): () => void {
    this.#watched = true;
    void this.catchUp();
    return () => {
      this.#watched = false;
      clearTimeout(this.#retry.timer);
    };
  }

  /** With no source switched on, single texts cannot be taken out, so the whole collection goes. */
  async dropSealed(): Promise<void> {
    await this.#archive.refresh();
    if (usesEmbeddings()) return this.catchUp();
    this.#embedded = undefined;
    await dropCollection(collectionOf(this.#archive.scope));
  }

  get #wanted(): string {
    return `${sourceName()} ${this.#archive.revealedKey.peek()}`;
  }

  async #sync(): Promise<void> {
    clearTimeout(this.#retry.timer);
    const { fragments, revealedKey, scope } = this.#archive;
    try {
      if (!usesEmbeddings() || !fragments.peek() || this.upToDate) return;
      const wanted = this.#wanted;
      this.#embedded = undefined;
      if (revealedKey.peek() === '') await dropCollection(collectionOf(scope));
      else {
        await dropOtherSources(collectionOf(scope));
        await syncCollection(collectionOf(scope), await this.#revealedChunks());
      }
      this.#embedded = wanted;
      this.failure.value = undefined;
      this.#retry = { delay: FIRST_RETRY_MS };
    } catch (error) {
      this.failure.value = errorMessage(error);
      if (!this.#watched) return;
      const { delay } = this.#retry;
      this.#retry = { timer: setTimeout(() => this.catchUp(), delay), delay: Math.min(2 * delay, LONGEST_RETRY_MS) };
    }
  }

  async #revealedChunks(): Promise<EmbeddedText[]> {
    const { app, scopeRequest } = this.#archive;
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
