import { batch, computed, signal } from '@preact/signals';
import { isEqual } from 'lodash-es';
import type { FragmentChange, TurnResult } from '../../../shared/contract/fragment-routes';
import { routes } from '../../../shared/contract/routes';
import { errorMessage } from '../../../shared/errors/error-message';
import { type EarnedTurns, FREE_TURNS } from '../../../shared/fragments/earned-turns';
import type { Fragment, Scope } from '../../../shared/fragments/fragment';
import { randomId } from '../../../shared/text/random-id';
import type { App } from '../../app';
import { isNoAnswer } from '../../backend/transport';
import { coalesce } from '../../library/coalesce';

/** What the latest turn on a fragment opened. */
export interface RecentDiscovery extends TurnResult {
  /** The turn raised the certainty. */
  readonly certaintyRose: boolean;
  /** As `Date.now()`. */
  readonly at: number;
}

/** The page's live copy of one scope's fragments. */
export class FragmentStore {
  readonly app: App;
  readonly scope: Scope;
  /** `undefined` until loaded. */
  readonly fragments = signal<readonly Fragment[] | undefined>(undefined);
  readonly earnedTurns = signal<EarnedTurns>(FREE_TURNS);
  readonly loadError = signal<string | undefined>(undefined);
  /** By fragment id. */
  readonly discoveries = signal<ReadonlyMap<number, RecentDiscovery>>(new Map());
  /** Rises whenever text is sealed again or deleted. A view that holds text takes it as its `key`. */
  readonly resealCount = signal(0);

  /** Changes with what is open, and is empty while nothing is. */
  readonly revealedKey = computed(() =>
    (this.fragments.value ?? [])
      .flatMap(({ id, revealedChunks }) => (revealedChunks > 0 ? `${id}:${revealedChunks}` : []))
      .join(),
  );

  readonly #loading = coalesce(() => this.#load());
  /** Turns that got no answer may have been spent. Repeating their id cannot spend another. */
  readonly #unanswered = new Map<number, string>();

  constructor(app: App, scope: Scope) {
    this.app = app;
    this.scope = scope;
  }

  /** The parts of a request that name this scope. */
  get scopeRequest() {
    return { params: { id: this.scope.worldId }, query: { campaignId: this.scope.campaignId } };
  }

  /** `undefined` once it is deleted. A view that calls this follows its changes. */
  fragment(id: number): Fragment | undefined {
    return this.fragments.value?.find((fragment) => fragment.id === id);
  }

  /** Never rejects. */
  refresh(): Promise<void> {
    return this.#loading.run();
  }

  /** The fragments, with every change heard of so far. */
  async loaded(): Promise<readonly Fragment[]> {
    await this.#loading.settled();
    if (!this.fragments.peek()) await this.refresh();
    const fragments = this.fragments.peek();
    if (!fragments) throw new Error(this.loadError.peek());
    return fragments;
  }

  /** Resolves once the fragments show what a request changed. */
  async refreshAfter<Result>(request: Promise<Result>): Promise<Result> {
    try {
      return await request;
    } finally {
      await this.refresh();
    }
  }

  async decipher(fragment: Fragment, chunksToReveal?: number): Promise<TurnResult> {
    const { id: fragmentId } = fragment;
    const requestId = this.#unanswered.get(fragmentId) ?? randomId();
    this.#unanswered.delete(fragmentId);
    const body = { fragmentId, chunksToReveal, campaignId: this.scope.campaignId, requestId };
    const discovery = await this.refreshAfter(this.app.backend.call(routes.decipherFragment, { body })).catch(
      (error) => {
        if (isNoAnswer(error) && !this.#movedOn(fragment)) this.#unanswered.set(fragmentId, requestId);
        throw error;
      },
    );
    if (discovery.revealed.length > 0 && this.#stillOpen(fragmentId, discovery)) {
      const find = { ...discovery, certaintyRose: discovery.certainty !== fragment.certainty, at: Date.now() };
      this.discoveries.value = new Map(this.discoveries.peek()).set(fragmentId, find);
    }
    return discovery;
  }

  update(id: number, body: FragmentChange): Promise<Fragment> {
    return this.refreshAfter(
      this.app.backend.call(routes.updateFragment, { ...this.scopeRequest, params: { id }, body }),
    );
  }

  dismissDiscovery(fragmentId: number): void {
    this.discoveries.value = new Map([...this.discoveries.peek()].filter(([id]) => id !== fragmentId));
  }

  #openChunks(fragmentId: number): number {
    return this.fragment(fragmentId)?.revealedChunks ?? 0;
  }

  #movedOn({ id, revealedChunks }: Fragment): boolean {
    return this.#openChunks(id) !== revealedChunks;
  }

  #stillOpen(fragmentId: number, { revealedChunks }: { revealedChunks: number }): boolean {
    return this.#openChunks(fragmentId) >= revealedChunks;
  }

  async #load(): Promise<void> {
    const { backend } = this.app;
    const { campaignId: id } = this.scope;
    try {
      const [fragments, economy] = await Promise.all([
        backend.call(routes.listFragments, this.scopeRequest),
        id === null ? FREE_TURNS : backend.call(routes.getEarnedTurns, { params: { id } }),
      ]);
      batch(() => this.#take(fragments, economy));
    } catch (error) {
      this.loadError.value = errorMessage(error);
    }
  }

  #take(fragments: readonly Fragment[], economy: EarnedTurns): void {
    const before = this.fragments.peek() ?? [];
    // Views load again when the list changes, which most events leave as it was.
    if (!isEqual(this.fragments.peek(), fragments)) this.fragments.value = fragments;
    this.earnedTurns.value = economy;
    this.loadError.value = undefined;
    for (const old of before) if (this.#movedOn(old)) this.#unanswered.delete(old.id);
    if (before.every((old) => this.#stillOpen(old.id, old))) return;
    this.resealCount.value++;
    this.discoveries.value = new Map([...this.discoveries.peek()].filter(([id, find]) => this.#stillOpen(id, find)));
  }
}
