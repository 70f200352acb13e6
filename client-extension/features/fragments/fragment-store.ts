import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { routes } from '../../../shared/contract/routes';
import type { FragmentChange, TurnResult } from '../../../shared/contract/subjects/fragment-routes';
import { errorMessage } from '../../../shared/errors/error-message';
import { type EarnedTurns, FREE_TURNS } from '../../../shared/fragments/earned-turns';
import type { Fragment, Scope } from '../../../shared/fragments/fragment';
import type { App } from '../../app';
import { queries, scopeRequest } from '../../backend/queries/definitions';
import type { WatchedQuery } from '../../backend/queries/query';

/** What the latest turn on a fragment revealed. */
export interface RecentDiscovery extends TurnResult {
  readonly certaintyRose: boolean;
  /** When the turn was taken, as `Date.now()`. */
  readonly at: number;
}

/** The props of a view of one fragment. */
export interface FragmentProps {
  readonly store: FragmentStore;
  readonly fragment: Fragment;
}

/** One scope's fragments and earned turns, as signals, and the turns that this page has taken on them. */
export class FragmentStore {
  readonly app: App;
  readonly scope: Scope;
  /** `undefined` until loaded. */
  readonly fragments: ReadonlySignal<readonly Fragment[] | undefined>;
  readonly earnedTurns: ReadonlySignal<EarnedTurns>;
  readonly loadError = computed(() => {
    const error = this.#queries.find((query) => query.error.value)?.error.value;
    return error && errorMessage(error);
  });
  /** By fragment id. */
  readonly discoveries = signal<ReadonlyMap<number, RecentDiscovery>>(new Map());
  /** Rises whenever text is sealed again, edited or deleted. Whatever keeps revealed text outside a query must then drop it. */
  readonly resealCount = signal(0);

  /** A string that changes whenever the revealed passages do, and is empty while there are none. */
  readonly revealedKey = computed(() =>
    (this.fragments.value ?? [])
      .flatMap(({ id, revealedChunks, revision }) => (revealedChunks > 0 ? `${id}:${revealedChunks}:${revision}` : []))
      .join(),
  );

  readonly #queries: readonly WatchedQuery<unknown>[];

  /** The store is kept current until the signal aborts. */
  constructor(app: App, scope: Scope, until: AbortSignal) {
    this.app = app;
    this.scope = scope;
    const cache = app.backend.queries;
    const fragments = cache.watch(queries.fragments(scope), until);
    const earnedTurns =
      scope.campaignId === null ? undefined : cache.watch(queries.earnedTurns(scope.campaignId), until);
    this.#queries = earnedTurns ? [fragments, earnedTurns] : [fragments];
    this.fragments = fragments.data;
    this.earnedTurns = computed(() => earnedTurns?.data.value ?? FREE_TURNS);

    let previous: readonly Fragment[] = [];
    const stop = fragments.data.subscribe((current = []) => {
      this.#onFragmentsChanged(previous);
      previous = current;
    });
    until.addEventListener('abort', stop);
  }

  /** The parts of a request that name this scope. */
  get scopeRequest() {
    return scopeRequest(this.scope);
  }

  /** `undefined` once the fragment is deleted. It reads a signal, so a view that calls it follows the fragment. */
  fragment(id: number): Fragment | undefined {
    return this.fragments.value?.find((fragment) => fragment.id === id);
  }

  /** Refetches, for a change made elsewhere whose event may not have arrived. Never rejects. */
  async refresh(): Promise<void> {
    await Promise.all(this.#queries.map((query) => query.refetch()));
  }

  /** The fragments, with every change known so far. Rejects if they have never loaded. */
  async loaded(): Promise<readonly Fragment[]> {
    await Promise.all(this.#queries.map((query) => query.settled()));
    if (!this.fragments.peek()) await this.refresh();
    const fragments = this.fragments.peek();
    if (!fragments) throw new Error(this.loadError.peek());
    return fragments;
  }

  async decipher(fragment: Fragment, chunksToReveal?: number): Promise<TurnResult> {
    const { id: fragmentId } = fragment;
    const body = { fragmentId, chunksToReveal, campaignId: this.scope.campaignId };
    const result = await this.app.backend.call(routes.decipherFragment, { body }).catch(async (error) => {
      // The turn may have been taken although the call failed, and the fragment's progress then shows it.
      await this.refresh();
      throw error;
    });
    if (result.revealed.length > 0 && this.#isStillRevealed(fragmentId, result)) {
      const discovery = { ...result, certaintyRose: result.certainty !== fragment.certainty, at: Date.now() };
      this.discoveries.value = new Map(this.discoveries.peek()).set(fragmentId, discovery);
    }
    return result;
  }

  update(id: number, body: FragmentChange): Promise<Fragment> {
    return this.app.backend.call(routes.updateFragment, { ...this.scopeRequest, params: { id }, body });
  }

  dismissDiscovery(fragmentId: number): void {
    this.discoveries.value = new Map([...this.discoveries.peek()].filter(([id]) => id !== fragmentId));
  }

  #revealedCount(fragmentId: number): number {
    return this.fragment(fragmentId)?.revealedChunks ?? 0;
  }

  #isStillRevealed(fragmentId: number, { revealedChunks }: { revealedChunks: number }): boolean {
    return this.#revealedCount(fragmentId) >= revealedChunks;
  }

  /** Detects a reseal by comparing the lists, which also catches an undo, a restore and a missed event. */
  #onFragmentsChanged(previous: readonly Fragment[]): void {
    const edited = new Set(
      previous.flatMap(({ id, revision }) => (this.fragment(id)?.revision !== revision ? id : [])),
    );
    if (
      previous.every((old) => old.revealedChunks === 0 || (this.#isStillRevealed(old.id, old) && !edited.has(old.id)))
    )
      return;
    this.resealCount.value++;
    const kept = [...this.discoveries.peek()].filter(
      ([id, discovery]) => !edited.has(id) && this.#isStillRevealed(id, discovery),
    );
    this.discoveries.value = new Map(kept);
  }
}
