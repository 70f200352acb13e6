import { batch, computed, signal } from '@preact/signals';
import { isEqual } from 'lodash-es';
import type { FragmentChange, TurnResult } from '../../../shared/contract/fragment-routes';
import { routes } from '../../../shared/contract/routes';
import { errorMessage } from '../../../shared/errors/error-message';
import { type Economy, FREE_TURNS } from '../../../shared/fragments/economy';
import type { Fragment, Scope } from '../../../shared/fragments/fragment';
import { randomId } from '../../../shared/text/random-id';
import type { App } from '../../app';
import { isNoAnswer } from '../../backend/backend';
import { coalesce } from '../../library/coalesce';

/** What the latest turn on a fragment opened. */
export interface Find extends TurnResult {
  /** The turn raised the certainty. */
  readonly promoted: boolean;
  /** As `Date.now()`. */
  readonly at: number;
}

/** The page's live copy of one scope's fragments. */
export class Archive {
  readonly app: App;
  readonly scope: Scope;
  /** `undefined` until loaded. */
  readonly fragments = signal<readonly Fragment[] | undefined>(undefined);
  readonly economy = signal<Economy>(FREE_TURNS);
  readonly loadError = signal<string | undefined>(undefined);
  /** By fragment id. */
  readonly finds = signal<ReadonlyMap<number, Find>>(new Map());
  /** Rises whenever text is sealed again or deleted. A view that holds text takes it as its `key`. */
  readonly sealings = signal(0);

  /** Changes with what is open, and is empty while nothing is. */
  readonly openText = computed(() =>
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
  get inScope() {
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
  async showing<Result>(request: Promise<Result>): Promise<Result> {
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
    const discovery = await this.showing(this.app.backend.call(routes.decipherFragment, { body })).catch((error) => {
      if (isNoAnswer(error) && !this.#movedOn(fragment)) this.#unanswered.set(fragmentId, requestId);
      throw error;
    });
    if (discovery.revealed.length > 0 && this.#stillOpen(fragmentId, discovery)) {
      const find = { ...discovery, promoted: discovery.certainty !== fragment.certainty, at: Date.now() };
      this.finds.value = new Map(this.finds.peek()).set(fragmentId, find);
    }
    return discovery;
  }

  change(id: number, body: FragmentChange): Promise<Fragment> {
    return this.showing(this.app.backend.call(routes.updateFragment, { ...this.inScope, params: { id }, body }));
  }

  dismissFind(fragmentId: number): void {
    this.finds.value = new Map([...this.finds.peek()].filter(([id]) => id !== fragmentId));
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
        backend.call(routes.listFragments, this.inScope),
        id === null ? FREE_TURNS : backend.call(routes.getEarnedTurns, { params: { id } }),
      ]);
      batch(() => this.#take(fragments, economy));
    } catch (error) {
      this.loadError.value = errorMessage(error);
    }
  }

  #take(fragments: readonly Fragment[], economy: Economy): void {
    const before = this.fragments.peek() ?? [];
    // Views load again when the list changes, which most events leave as it was.
    if (!isEqual(this.fragments.peek(), fragments)) this.fragments.value = fragments;
    this.economy.value = economy;
    this.loadError.value = undefined;
    for (const old of before) if (this.#movedOn(old)) this.#unanswered.delete(old.id);
    if (before.every((old) => this.#stillOpen(old.id, old))) return;
    this.sealings.value++;
    this.finds.value = new Map([...this.finds.peek()].filter(([id, find]) => this.#stillOpen(id, find)));
  }
}
