import { effect, type ReadonlySignal, untracked } from '@preact/signals';
import type { EventName, Events } from '../../shared/contract/events';
import type { Input, Output, Route } from '../../shared/contract/route';
import { Refusal } from '../../shared/errors/refusal';
import { accountHandle } from '../host/account';
import { Listeners } from './listeners';
import { keepEventStreamOpen, type StreamMessage } from './plugin/event-stream';
import { type CallOptions, NO_ANSWER, type RequestParts, request, routeUrl } from './plugin/request';
import { SharedStream } from './plugin/shared-stream';
import { type PluginStatus, watchPluginStatus } from './plugin/status';
import type { Versions } from './versions';

/** The page's line to the server plugin. */
export interface Backend {
  readonly status: ReadonlySignal<PluginStatus>;
  /** Known once the plugin has answered. */
  readonly versions: ReadonlySignal<Versions | undefined>;
  /** Looks for the plugin now. Never rejects. */
  checkStatus(): Promise<void>;
  /**
   * Rejects with a `Refusal`, whose code is one of `NO_ANSWER` where the plugin itself did not answer.
   * A write resolves only once the library shows it.
   */
  call<R extends Route>(route: R, input: Input<R>, options?: CallOptions): Promise<Output<R>>;
  /** The address of a GET route, for a link or an image. */
  url<R extends Route>(route: R, input: Input<R>): string;
  /** Every tab of the account hears every event, the one that caused it too. */
  on<Name extends EventName>(event: Name, listener: (payload: Events[Name]) => void, signal: AbortSignal): void;
  /** Tells that events may have been missed, as after a reconnect: load again whatever they keep current. */
  onCatchUp(listener: () => void, signal: AbortSignal): void;
  /** A write's `call` waits for the listener. */
  afterWrite(listener: (route: Route) => Promise<void> | undefined, signal: AbortSignal): void;
}

export function connectBackend(lifetime: AbortSignal): Backend {
  const { status, versions, check } = watchPluginStatus(lifetime);
  const events = new Listeners<[name: string, payload: unknown]>();
  const catchUps = new Listeners();
  const writes = new Listeners<[Route]>();

  function hear(tiding: StreamMessage): void {
    if (tiding.kind === 'event') void events.emit(tiding.name, tiding.payload);
    else if (tiding.kind === 'opened') void catchUps.emit();
    else void check();
  }

  const stop = effect(() => (status.value === 'ready' ? untracked(() => joinStream(hear)) : undefined));
  lifetime.addEventListener('abort', stop);

  async function call<R extends Route>(route: R, input: Input<R>, options: CallOptions = {}): Promise<Output<R>> {
    try {
      const output = await request(route, input as RequestParts, options);
      if (status.peek() !== 'ready') await check();
      if (route.method !== 'GET') await writes.emit(route);
      return output as Output<R>;
    } catch (error) {
      if (isNoAnswer(error) && status.peek() === 'ready') void check();
      throw error;
    }
  }

  return {
    status,
    versions,
    checkStatus: check,
    call,
    url: (route, input) => routeUrl(route, input as RequestParts),
    on: (event, listener, signal) =>
      events.add((name, payload) => name === event && listener(payload as Events[typeof event]), signal),
    onCatchUp: (listener, signal) => catchUps.add(listener, signal),
    afterWrite: (listener, signal) => writes.add(listener, signal),
  };
}

/** Whether a call failed for want of the plugin, so that the same call may succeed later. */
export function isNoAnswer(error: unknown): boolean {
  return error instanceof Refusal && Object.values<string>(NO_ANSWER).includes(error.code);
}

/** Returns the way to leave it. */
function joinStream(hear: (tiding: StreamMessage) => void): () => void {
  const membership = new AbortController();
  const { signal } = membership;
  // A tab left open on one account must not pass its events to a tab that has since signed in to another.
  accountHandle().then(
    (account) => signal.aborted || new SharedStream(`roleforge-events:${account}`, keepEventStreamOpen, hear, signal),
    () => keepEventStreamOpen(hear, signal),
  );
  return () => membership.abort();
}
