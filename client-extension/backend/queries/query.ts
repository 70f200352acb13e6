import type { ReadonlySignal } from '@preact/signals';
import type { QueryKey } from '@tanstack/query-core';
import type { Input, Output, Route } from '../../../shared/contract/route';
import type { CallOptions, Transport } from '../transport';

/** The time limit for a request that writes or generations wait for, which must not hang on a dead connection. */
export const REQUEST_TIMEOUT_MS = 30_000;

/** The part of the backend that a query fetches through. */
export interface CoreClient extends Pick<Transport, 'status' | 'checkStatus'> {
  call<R extends Route>(route: R, input: Input<R>, options?: CallOptions): Promise<Output<R>>;
}

export interface FetchContext extends CoreClient {
  /** Aborts when the answer is no longer wanted. */
  readonly signal: AbortSignal;
  /** How often the whole library had been replaced when this fetch began. */
  readonly restoreCount: number;
}

/** Says how to fetch one answer of the core, and under which key to cache it. */
export interface QueryDefinition<Data> {
  /** One of `keys`, followed by every other value that the answer depends on. */
  readonly key: QueryKey;
  /** `previous` is the cached data, for a fetch that builds on it. */
  fetch(context: FetchContext, previous: Data | undefined): Promise<Data>;
  /**
   * Set for data that code reads straight after a write, which then resolves only once the query is refetched.
   * An invalidation lets such a fetch finish before the next begins, so that a stream of changes cannot starve its
   * readers; give its requests a timeout. The fetch of any other query is aborted and started again.
   */
  readonly blocksWrites?: true;
  /** Set where `fetch` keeps the identity of unchanged parts itself. Otherwise each answer is compared deeply. */
  readonly skipsComparison?: true;
}

/** A query that is being kept current. */
export interface WatchedQuery<Data> {
  /** `undefined` until the first answer, and after a drop. It stays as it is when a refetch fails. */
  readonly data: ReadonlySignal<Data | undefined>;
  /** What the last fetch threw. It stays until a fetch succeeds. */
  readonly error: ReadonlySignal<Error | undefined>;
  /** Resolves once the data has every change known so far, or its fetch has failed. Never rejects. */
  settled(): Promise<void>;
  /** Resolves after a fetch that began after this call. Never rejects. */
  refetch(): Promise<void>;
}

/** What a change does to the queries whose keys start with the given ones. */
export interface Invalidation {
  /** These are fetched again, and show their old data meanwhile. */
  readonly refetch?: readonly QueryKey[];
  /** These lose their data at once, and are then fetched again. For text that may have been sealed again. */
  readonly drop?: readonly QueryKey[];
  /** The whole library was replaced, so a book's revision no longer says what the book holds. */
  readonly restored?: boolean;
}
