import { effect, signal } from '@preact/signals';
import { memoize } from 'lodash-es';
import { routes } from '../../../shared/contract/routes';
import type { Scope } from '../../../shared/fragments/fragment';
import { errorMessage } from '../../../shared/text/error-message';
import type { App } from '../../app';
import { canEmbed, dropCollection, type EmbeddedText, syncCollection } from '../../host/embeddings';
import { coalesce } from '../../library/coalesce';
import type { Archive } from './archive';
import type { Archives } from './archives';
import { searchByMeaning } from './settings';

const FIRST_RETRY_MS = 5_000;
const LONGEST_RETRY_MS = 300_000;

export const embeds = () => searchByMeaning().value && canEmbed();

export function collectionOf({ worldId, campaignId }: Scope): string {
  return campaignId === null ? `fragments-world-${worldId}` : `fragments-campaign-${campaignId}`;
}

/** Keeps one scope's collection to exactly its revealed chunks, which are all that the plugin will hand out. */
class Upkeep {
  /** Why the last attempt failed. */
  readonly failure = signal<string | undefined>(undefined);
  readonly #archive: Archive;
  readonly #syncing = coalesce(() => this.#sync());
  /** The archive's `openText` when the collection last matched it, or `undefined` while that is in doubt. */
  #embedded: string | undefined = '';
  #retry: { timer?: ReturnType<typeof setTimeout>; delay: number } = { delay: FIRST_RETRY_MS };

  constructor(archive: Archive) {
    this.#archive = archive;
  }

  get upToDate(): boolean {
    return this.#embedded === this.#archive.openText.peek();
  }

  /** Never rejects, and makes no request while the collection is up to date. */
  catchUp(): Promise<void> {
    return this.#syncing.run();
  }

  async #sync(): Promise<void> {
    clearTimeout(this.#retry.timer);
    const open = this.#archive.openText.peek();
    try {
      if (!embeds() || this.upToDate) return;
      this.#embedded = undefined;
      await syncCollection(collectionOf(this.#archive.scope), await this.#revealedChunks());
      this.#embedded = open;
      this.failure.value = undefined;
      this.#retry = { delay: FIRST_RETRY_MS };
    } catch (error) {
      this.failure.value = errorMessage(error);
      const { delay } = this.#retry;
      this.#retry = { timer: setTimeout(() => this.catchUp(), delay), delay: Math.min(2 * delay, LONGEST_RETRY_MS) };
    }
  }

  /** Retries end when the player leaves the scope, and `catchUp` takes them up again. */
  rest(): void {
    clearTimeout(this.#retry.timer);
  }

  async #revealedChunks(): Promise<EmbeddedText[]> {
    const { app, inScope } = this.#archive;
    const pages: EmbeddedText[][] = [];
    for (let after: number | null = 0; after !== null; ) {
      const query: typeof inScope.query & { after: number } = { ...inScope.query, after };
      const page = await app.backend.call(routes.listRevealedChunks, { ...inScope, query });
      pages.push(page.chunks);
      after = page.next;
    }
    return pages.flat();
  }
}

export const upkeepOf = memoize((archive: Archive) => new Upkeep(archive));

/** Embeds what is revealed in the scope on show, and deletes a scope's collection with the scope. */
export function keepEmbedded({ app, shown }: Archives, lifetime: AbortSignal): void {
  const stop = effect(() => {
    const archive = searchByMeaning().value ? shown.value : undefined;
    if (!archive) return undefined;
    // Read so that the effect runs again with each turn.
    archive.openText.value;
    const upkeep = upkeepOf(archive);
    void upkeep.catchUp();
    return () => upkeep.rest();
  });
  lifetime.addEventListener('abort', stop);
  dropWithScopes(app, lifetime);
}

function dropWithScopes({ backend, library }: App, lifetime: AbortSignal): void {
  // A world's campaigns go with it unannounced, and may have left the library's list by the time it is heard of.
  const worldOf = new Map<number, number>();
  const stop = library.campaigns.subscribe((campaigns) => {
    for (const { id, worldId } of campaigns) worldOf.set(id, worldId);
  });
  lifetime.addEventListener('abort', stop);

  // A collection that stays behind is never read again, so a failure here costs only disk space.
  const drop = (worldId: number, campaignId: number | null) =>
    void dropCollection(collectionOf({ worldId, campaignId })).catch(console.warn);
  const dropWorld = ({ id }: { id: number }) => {
    drop(id, null);
    for (const [campaignId, worldId] of worldOf) if (worldId === id) drop(id, campaignId);
  };
  backend.on('campaign.deleted', ({ id }) => drop(worldOf.get(id) ?? 0, id), lifetime);
  backend.on('world.deleted', dropWorld, lifetime);
}
