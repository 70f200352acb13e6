import { computed, effect, type ReadonlySignal, signal, untracked } from '@preact/signals';
import type { Scope } from '../../../shared/fragments/fragment';
import type { App } from '../../app';
import { FragmentStore } from './fragment-store';

const CHANGES = [
  'fragment.created',
  'fragment.updated',
  'fragment.deleted',
  'fragment.deciphered',
  'fragment.resealed',
] as const;

/** The archives that the page has looked at, each kept current by the plugin's events. */
export class FragmentStores {
  readonly app: App;
  readonly lifetime: AbortSignal;
  /** The world that the panel shows while the chat has no campaign. */
  readonly chosenWorld = signal<number | undefined>(undefined);
  /** The open chat's campaign's. */
  readonly forCampaign: ReadonlySignal<FragmentStore | undefined>;
  /** That one, or a world's own where the chat has no campaign. */
  readonly shown: ReadonlySignal<FragmentStore | undefined>;
  readonly #known = new Map<string, FragmentStore>();

  constructor(app: App, lifetime: AbortSignal) {
    this.app = app;
    this.lifetime = lifetime;
    const { backend, library } = app;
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

    const refresh = (affected: (scope: Scope) => boolean) => {
      for (const store of this.#known.values()) if (affected(store.scope)) void store.refresh();
    };
    for (const event of CHANGES) {
      backend.on(event, ({ worldId }) => refresh((scope) => scope.worldId === worldId), lifetime);
    }
    backend.on('economy.changed', ({ campaignId }) => refresh((scope) => scope.campaignId === campaignId), lifetime);
    backend.on('library.restored', () => refresh(() => true), lifetime);
    backend.onCatchUp(() => refresh(() => true), lifetime);
    lifetime.addEventListener(
      'abort',
      effect(() => this.#forgetDeleted()),
    );
  }

  forScope(scope: Scope): FragmentStore {
    const key = `${scope.worldId}:${scope.campaignId}`;
    const known = this.#known.get(key);
    if (known) return known;
    const store = new FragmentStore(this.app, scope);
    this.#known.set(key, store);
    void untracked(() => store.refresh());
    return store;
  }

  /** Where a book's entries meet fragments: in its world, and never in a campaign that is not being played. */
  forBook(uuid: string): FragmentStore | undefined {
    const { activeBooks, campaigns, worlds } = this.app.library;
    const played = this.forCampaign.value;
    if (activeBooks.value.some((book) => book.uuid === uuid)) return played;
    const hasBook = ({ lorebooks }: { lorebooks: readonly string[] }) => lorebooks.includes(uuid);
    const worldId = worlds.value.find(hasBook)?.id ?? campaigns.value.find(hasBook)?.worldId;
    if (worldId === undefined) return this.shown.value;
    return played?.scope.worldId === worldId ? played : this.forScope({ worldId, campaignId: null });
  }

  #forgetDeleted(): void {
    const worlds = new Set(this.app.library.worlds.value.map(({ id }) => id));
    const campaigns = new Set([null, ...this.app.library.campaigns.value.map(({ id }) => id)]);
    for (const [key, { scope }] of this.#known) {
      if (!worlds.has(scope.worldId) || !campaigns.has(scope.campaignId)) this.#known.delete(key);
    }
  }
}
