import { effect, untracked } from '@preact/signals';
import type { EventName, Events } from '../../shared/contract/events';
import { type Input, isWrite, type Output, type Route } from '../../shared/contract/route';
import { Listeners } from './listeners';
import { pluginTransport } from './plugin/plugin-transport';
import { EVERYTHING, invalidationOfEvent } from './queries/event-invalidations';
import { QueryStore } from './queries/query-store';
import { invalidationOfWrite } from './queries/write-invalidations';
import { filenameOf, refusalOf, routePath } from './route-request';
import {
  type CallOptions,
  isNoAnswer,
  type RequestParts,
  type StreamListener,
  type StreamMessage,
  type Transport,
} from './transport';
import { WriteSender } from './write-sender';

/** The page's client for the core. */
export interface Backend
  extends Pick<Transport, 'status' | 'versions' | 'checkStatus' | 'hasLibrary' | 'fetch' | 'catchUp' | 'newJob'> {
  /** The cached answers, which events and writes keep current. */
  readonly queries: QueryStore;
  /**
   * Rejects with a `Refusal`; `isNoAnswer` tells whether the core itself sent it.
   * A write resolves only once the library, the fragments and the story show it. It runs at most once, also
   * when it is called again with the same input after an `UnknownOutcome`.
   */
  call<R extends Route>(route: R, input: Input<R>, options?: CallOptions): Promise<Output<R>>;
  /** The address of a GET route, which only the plugin has. `DownloadLink` and `useFileUrl` work in both homes. */
  url<R extends Route>(route: R, input: Input<R>): string | undefined;
  /** A GET route's file, whose bytes stay out of the page's own memory. */
  file<R extends Route>(route: R, input: Input<R>, options?: CallOptions): Promise<File>;
  /** For side effects; data is kept current by a query. Every tab receives every event, also the one that caused it. */
  on<Name extends EventName>(event: Name, listener: (payload: Events[Name]) => void, signal: AbortSignal): void;
  /** Calls the listener whenever the event stream (re)connects, which is when events may have been missed. */
  onCatchUp(listener: () => void, signal: AbortSignal): void;
}

export function connectBackend(lifetime: AbortSignal, transport: Transport = pluginTransport(lifetime)): Backend {
  const { status, versions, checkStatus } = transport;
  const eventListeners = new Listeners<[name: string, payload: unknown]>();
  const catchUpListeners = new Listeners();
  const writes = new WriteSender(transport);
  const queries = new QueryStore({ status, checkStatus, call: (...args) => backend.call(...args) });

  function onMessage(message: StreamMessage): void {
    if (message.kind === 'event') {
      void queries.invalidate(invalidationOfEvent(message.name, message.payload));
      void eventListeners.emit(message.name, message.payload);
    } else if (message.kind === 'opened') {
      void queries.invalidate(EVERYTHING);
      void catchUpListeners.emit();
    } else void checkStatus();
  }

  async function call<R extends Route>(route: R, input: Input<R>, options: CallOptions = {}): Promise<Output<R>> {
    try {
      const parts = input as RequestParts;
      const output = await (isWrite(route)
        ? writes.send(route, parts, options)
        : transport.request(route, parts, options));
      if (status.peek() !== 'ready') await checkStatus();
      await queries.invalidate(invalidationOfWrite(route));
      return output as Output<R>;
    } catch (error) {
      if (isNoAnswer(error) && status.peek() === 'ready') void checkStatus();
      throw error;
    }
  }

  async function file<R extends Route>(route: R, input: Input<R>, options: CallOptions = {}): Promise<File> {
    const response = await transport.fetch({ method: 'GET', path: routePath(route, input as RequestParts) }, options);
    if (!response.ok) throw await refusalOf(response);
    const blob = await response.blob();
    return new File([blob], filenameOf(response), { type: blob.type });
  }

  const backend: Backend = {
    status,
    versions,
    checkStatus,
    queries,
    call,
    file,
    fetch: transport.fetch,
    catchUp: transport.catchUp,
    hasLibrary: transport.hasLibrary,
    newJob: () => transport.newJob(),
    url: (route, input) => transport.url(route, input as RequestParts),
    on: (event, listener, signal) =>
      eventListeners.add((name, payload) => name === event && listener(payload as Events[typeof event]), signal),
    onCatchUp: (listener, signal) => catchUpListeners.add(listener, signal),
  };
  listenWhileReady(transport, onMessage, lifetime);
  refetchOnStatusChange(backend, lifetime);
  return backend;
}

function listenWhileReady(transport: Transport, listener: StreamListener, lifetime: AbortSignal) {
  const stop = effect(() => {
    if (transport.status.value !== 'ready') return;
    const listening = new AbortController();
    untracked(() => transport.listen(listener, listening.signal));
    return () => listening.abort();
  });
  lifetime.addEventListener('abort', stop);
}

/** Refetches when the core comes back or turns out to be missing. During an outage the queries keep their data. */
function refetchOnStatusChange({ status, queries }: Backend, lifetime: AbortSignal): void {
  let previous = status.peek();
  const stop = status.subscribe((next) => {
    // The first check needs no refetch: the first fetches are still under way.
    if (next !== previous && previous !== 'checking' && next !== 'unreachable') void queries.invalidate(EVERYTHING);
    previous = next;
  });
  lifetime.addEventListener('abort', stop);
}
