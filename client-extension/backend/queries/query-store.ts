import { batch, signal, untracked } from '@preact/signals';
import {
  environmentManager,
  type Query,
  QueryClient,
  type QueryKey,
  QueryObserver,
  type QueryObserverOptions,
} from '@tanstack/query-core';
import { noop } from 'lodash-es';
import { BACKOFF } from '../retry';
import { isLostRequest } from '../transport';
import type { CoreClient, Invalidation, QueryDefinition, WatchedQuery } from './query';

// TanStack Query runs no timers where there is no `window`, so it would not retry there.
environmentManager.setIsServer(() => false);

/** The page's one cache of the core's answers: TanStack Query, with its results as Preact signals. */
export class QueryStore {
  // Never mounted, so it ignores window focus and `navigator.onLine`: the server is often on localhost, and a hidden
  // tab still generates.
  readonly #client = new QueryClient({
    defaultOptions: {
      queries: {
        networkMode: 'always',
        refetchIntervalInBackground: true,
        // TanStack's own retries pause in a hidden tab and keep the caller waiting. See `#retryInterval`.
        retry: false,
        // A query is removed as soon as its last watcher leaves.
        gcTime: Infinity,
      },
    },
  });
  readonly #core: CoreClient;
  /** Each query's latest refetch, which may still be waiting for an earlier fetch to end. */
  readonly #refetches = new WeakMap<Query, Promise<void>>();
  #restoreCount = 0;

  constructor(core: CoreClient) {
    this.#core = core;
  }

  /** Fetches the query and keeps it current until the signal aborts. Watchers of one key share its fetches. */
  watch<Data>(definition: QueryDefinition<Data>, until: AbortSignal): WatchedQuery<Data> {
    const observer = new QueryObserver(this.#client, this.#optionsFor(definition));
    const query = observer.getCurrentQuery() as unknown as Query;
    const data = signal(observer.getCurrentResult().data);
    const error = signal<Error | undefined>(undefined);

    // Subscribing starts the fetch, whose reads of signals must not become dependencies of the caller's effect.
    const unsubscribe = untracked(() =>
      observer.subscribe((result) =>
        batch(() => {
          data.value = result.data;
          // TanStack clears the error when it starts to refetch a query that has no data.
          if (!result.isFetching) error.value = result.error ?? undefined;
        }),
      ),
    );
    const stop = () => {
      unsubscribe();
      if (query.getObserversCount() === 0) this.#client.getQueryCache().remove(query);
    };
    if (until.aborted) stop();
    else until.addEventListener('abort', stop, { once: true });

    return {
      data,
      error,
      settled: () => Promise.allSettled([query.promise, this.#refetches.get(query)]).then(noop),
      refetch: () => this.#refetch(query),
    };
  }

  /** Resolves once the affected queries that have `blocksWrites` are refetched, or have failed to be. Never rejects. */
  async invalidate({ refetch = [], drop = [], restored }: Invalidation): Promise<void> {
    if (restored) this.#restoreCount += 1;
    for (const query of this.#matching(drop)) query.reset();
    const queries = this.#matching([...refetch, ...drop]);
    for (const query of queries) void this.#refetch(query);
    await Promise.all(queries.filter(blocksWrites).map((query) => this.#refetches.get(query)));
  }

  /** Resolves once the refetches that have been asked for under this key are over. It waits for no first fetch. */
  async refetched(key: QueryKey): Promise<void> {
    await Promise.all(this.#matching([key]).map((query) => this.#refetches.get(query)));
  }

  #matching(keys: readonly QueryKey[]): Query[] {
    return [...new Set(keys.flatMap((queryKey) => this.#client.getQueryCache().findAll({ queryKey })))];
  }

  /**
   * `invalidateQueries` would join a first fetch that is in flight, whose answer may predate the change. So the
   * current fetch is ended first. All the refetches that waited for it then share the next one.
   */
  #refetch(query: Query): Promise<void> {
    const currentFetch = blocksWrites(query) ? query.promise : query.cancel({ revert: true });
    const refetch: Promise<void> = Promise.allSettled([currentFetch])
      .then(() => query.isActive() && query.fetch())
      .catch(noop)
      .then(() => {
        // A later refetch has aborted this one, and answers in its place.
        const latest = this.#refetches.get(query);
        return blocksWrites(query) || latest === refetch ? undefined : latest;
      });
    this.#refetches.set(query, refetch);
    return refetch;
  }

  #optionsFor<Data>(definition: QueryDefinition<Data>): QueryObserverOptions<Data> {
    return {
      queryKey: definition.key,
      queryFn: ({ client, queryKey, signal }) =>
        definition.fetch({ ...this.#core, signal, restoreCount: this.#restoreCount }, client.getQueryData(queryKey)),
      structuralSharing: !definition.skipsComparison,
      refetchInterval: this.#retryInterval(),
      meta: { blocksWrites: definition.blocksWrites },
    };
  }

  /**
   * Retries, with a growing delay, a request that was lost while the core stayed up: no event makes up for that.
   * During an outage it does not, since everything is refetched when the core returns.
   */
  #retryInterval() {
    let errorsBeforeLastSuccess = 0;
    return ({ state }: { state: Query['state'] }): number | false => {
      if (state.status === 'success') errorsBeforeLastSuccess = state.errorUpdateCount;
      if (!isLostRequest(state.error) || this.#core.status.peek() === 'unreachable') return false;
      const failuresInARow = state.errorUpdateCount - errorsBeforeLastSuccess;
      return Math.min(BACKOFF.minTimeout * 2 ** (failuresInARow - 1), BACKOFF.maxTimeout);
    };
  }
}

const blocksWrites = (query: Query): boolean => query.meta?.blocksWrites === true;
