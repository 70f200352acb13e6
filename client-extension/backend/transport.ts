import type { ReadonlySignal } from '@preact/signals';
import { NO_ANSWER } from '../../shared/contract/no-answer';
import type { RawRequest, Route } from '../../shared/contract/route';
import { STORAGE_FAULTS } from '../../shared/contract/subjects/backup-routes';
import { isCancellation } from '../../shared/errors/cancellation';
import type { Translatable } from '../../shared/errors/message';
import { Refusal } from '../../shared/errors/refusal';
import type { Versions } from './versions';

/** How the page reaches the core in one of its homes. Everything else in `backend/` is the same for every home. */
export interface Transport {
  readonly status: ReadonlySignal<BackendStatus>;
  /** False while there is nothing to ask the core about. Work that the user did not start should check it first. */
  readonly hasLibrary: ReadonlySignal<boolean>;
  /** `undefined` until the plugin has answered. */
  readonly versions: ReadonlySignal<Versions | undefined>;
  /** Updates `status` now. Never rejects. */
  checkStatus(): Promise<void>;
  /** Rejects with a `Refusal`, or with the signal's reason if it was aborted. A timeout counts as `unreachable`. */
  request(route: Route, parts: RequestParts, options: CallOptions): Promise<unknown>;
  /** The response as it is, whatever its status. Rejects only if none came. */
  fetch(request: RawRequest, options: CallOptions): Promise<Response>;
  /** `undefined` in a home whose routes have no address. */
  url(route: Route, parts: RequestParts): string | undefined;
  /** Has the core take in what other devices have written. Never rejects, and does not wait long. */
  catchUp(): Promise<void>;
  /** Delivers the core's events, reconnecting as needed, until the signal aborts. */
  listen(listener: StreamListener, signal: AbortSignal): void;
  newJob(): JobHandle;
}

/** Names one long call, so that it can be cancelled. */
export interface JobHandle {
  /** The call's `jobId`. */
  readonly id: string;
  /** Asks the core to stop. The call's answer tells whether that came in time. */
  cancel(): void;
  /** Call once the call has ended. */
  dispose(): void;
}

/**
 * `missing`: the library's home is the plugin, and SillyTavern answers but has no such plugin.
 * `unreachable`: nothing answers, and it is being retried.
 */
export type BackendStatus = 'checking' | 'missing' | 'ready' | 'unreachable';

export interface CallOptions {
  readonly signal?: AbortSignal;
  /** Receives how much of the body has been sent, from 0 to 1. */
  readonly onProgress?: (fraction: number) => void;
  /** From `Transport.newJob`. `runJob` sets it. */
  readonly jobId?: string;
}

export interface RequestParts {
  readonly params?: Readonly<Record<string, unknown>>;
  readonly query?: Readonly<Record<string, unknown>>;
  readonly body?: unknown;
}

/** An event of the core, or a change in the connection. Events that were sent before `opened` may have been missed. */
export type StreamMessage =
  { readonly kind: 'event'; readonly name: string; readonly payload: unknown } | { readonly kind: 'opened' | 'lost' };

export type StreamListener = (message: StreamMessage) => void;

/** Whether a call failed without an answer from the core, so that the same call may succeed later. */
export function isNoAnswer(error: unknown): boolean {
  return error instanceof Refusal && Object.values<string>(NO_ANSWER).includes(error.code);
}

/** Whether a request or its answer was lost on the way. Unlike a missing route or session, that is worth a retry. */
export function isLostRequest(error: unknown): boolean {
  return error instanceof Refusal && error.code === NO_ANSWER.unreachable;
}

/** Whether the core turned a call down for a reason of the call's own, so that repeating it is of no use. */
export function isLastingRefusal(error: unknown): error is Refusal {
  return (
    error instanceof Refusal &&
    error.kind !== 'unavailable' &&
    !isCancellation(error) &&
    error.kind !== 'disk-full' &&
    !(STORAGE_FAULTS as readonly string[]).includes(error.code)
  );
}

/** A write got no answer, so it may have been stored. The same call again is safe: see `WriteSender`. */
export class UnknownOutcome extends Refusal {
  constructor(message: Translatable, { kind, code }: Refusal) {
    super(kind, message, { code });
  }
}
