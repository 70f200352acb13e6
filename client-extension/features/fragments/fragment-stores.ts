import { computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import type { Scope } from '../../../shared/fragments/fragment';
import type { App } from '../../app';
import { FragmentStore } from './fragment-store';

/** One `FragmentStore` for each scope that the page has used, until that scope's world or campaign is deleted. */
export class FragmentStores {
  readonly app: App;
  readonly lifetime: AbortSignal;
  /** The world that the panel shows while the chat has no campaign. */
  readonly chosenWorld = signal<number | undefined>(undefined);
  /** The store of the open chat's campaign. */
  readonly forCampaign: ReadonlySignal<FragmentStore | undefined>;
  /** The store that the panel shows: the campaign's, or a world's own where the chat has no campaign. */
  readonly shown: ReadonlySignal<FragmentStore | undefined>;
  readonly #byScope = new Map<string, { readonly store: FragmentStore; readonly watching: AbortController }>();

  constructor(app: App, lifetime: AbortSignal) {
    this.app = app;
    this.lifetime = lifetime;
    const { library } = app;
    this.forCampaign = computed(() => {
      const campaign = library.campaign.value;
      return campaign && this.forScope({ worldId: campaign.worldId, campaignId: campaign.id });
    });
    this.shown = computed(() => {
      if (library.campaignUnavailable.value) return undefined;
      const worlds = library.worlds.value;
      const world = worlds.find(({ id }) => id === this.chosenWorld.value) ?? worlds[0];
      return this.forCampaign.value ?? (world && this.forScope({ worldId: world.id, campaignId: null }));
    });

    const stop = effect(() => this.#closeDeleted());
    lifetime.addEventListener('abort', () => {
      stop();
      for (const { watching } of this.#byScope.values()) watching.abort();
    });
  }

  forScope(scope: Scope): FragmentStore {
    const key = `${scope.worldId}:${scope.campaignId}`;
    const existing = this.#byScope.get(key);
    if (existing) return existing.store;
    const watching = new AbortController();
    const store = new FragmentStore(this.app, scope, watching.signal);
    this.#byScope.set(key, { store, watching });
    return store;
  }

  /** The store to show beside a book's entries: that of its world, and never of a campaign other than the chat's. */
  forBook(uuid: string): FragmentStore | undefined {
    const { activeBooks, campaigns, worlds } = this.app.library;
    const ofChat = this.forCampaign.value;
    if (activeBooks.value.some((book) => book.uuid === uuid)) return ofChat;
    const hasBook = ({ lorebooks }: { lorebooks: readonly string[] }) => lorebooks.includes(uuid);
    const worldId = worlds.value.find(hasBook)?.id ?? campaigns.value.find(hasBook)?.worldId;
    if (worldId === undefined) return this.shown.value;
    return ofChat?.scope.worldId === worldId ? ofChat : this.forScope({ worldId, campaignId: null });
  }

  #closeDeleted(): void {
    const worlds = new Set(this.app.library.worlds.value.map(({ id }) => id));
    const campaigns = new Set([null, ...this.app.library.campaigns.value.map(({ id }) => id)]);
    for (const [key, { store, watching }] of this.#byScope) {
      if (worlds.has(store.scope.worldId) && campaigns.has(store.scope.campaignId)) continue;
      watching.abort();
      this.#byScope.delete(key);
    }
  }
}
