import { maxBy } from 'lodash-es';
import type { CoreRequest, CoreResponse } from '../../shared/core/routing/messages';
import { outOfMemory } from '../../shared/core/routing/out-of-memory';
import { errorResponse } from '../../shared/core/routing/responses';
import { Refusal } from '../../shared/errors/refusal';
import type { ServedAccount } from '../accounts/accounts';
import { EventBus } from '../accounts/event-bus';
import { logError } from '../host/log';
import { CoreWorker, type WorkerFailure } from './core-worker';
import { ReplayableUpload } from './replayable-upload';

/** An unused worker ends after this long, to give its memory back. By then its automatic snapshot has been taken. */
export const IDLE_EXIT_MS = 15 * 60_000;
const CANCELLED_JOBS_KEPT = 100;

interface PendingRequest {
  readonly request: CoreRequest;
  readonly upload: ReplayableUpload | undefined;
  readonly signal: AbortSignal;
  /** Orders the requests by when the present worker last took one up. 0 if it has not begun this one. */
  lastWorkedOn: number;
  resolve(response: CoreResponse): void;
}

function uploadOf({ body }: CoreRequest): ReplayableUpload | undefined {
  if (!body || !('content' in body)) return undefined;
  const { content } = body;
  return new ReplayableUpload(content instanceof ReadableStream ? content : new Blob([content as BlobPart]).stream());
}

function interrupted(outcome: string): CoreResponse {
  const message = `RoleForge's plugin had to restart. ${outcome}`;
  return errorResponse(new Refusal('unavailable', message, { code: 'interrupted' }));
}

/**
 * An account as SillyTavern sees it. Its core runs in a worker of its own, which is started when it is
 * needed. The event streams and the waiting requests are kept here, so that they outlast a worker that dies.
 */
export class RemoteAccount implements ServedAccount {
  readonly events = new EventBus((count) => this.#worker?.post({ type: 'listeners', count }));
  readonly #entry: URL;
  readonly #folder: string;
  readonly #pending = new Map<number, PendingRequest>();
  readonly #idleTimer = setTimeout(() => this.#exitIfIdle(), IDLE_EXIT_MS).unref();
  #worker: CoreWorker | undefined;
  #cancelledJobs: readonly string[] = [];
  #counter = 0;
  #isClosed = false;

  /** `entry` is the built `core-process.ts`. */
  constructor(entry: URL, folder: string) {
    this.#entry = entry;
    this.#folder = folder;
  }

  handle(request: CoreRequest, signal: AbortSignal): Promise<CoreResponse> {
    return new Promise((resolve) => {
      const id = ++this.#counter;
      const pending = { request, upload: uploadOf(request), signal, lastWorkedOn: 0, resolve };
      this.#pending.set(id, pending);
      signal.addEventListener('abort', () => this.#pending.has(id) && this.#worker?.post({ type: 'disconnected', id }));
      this.#send(id, pending);
    });
  }

  cancelJob(jobId: string): void {
    this.#cancelledJobs = [...this.#cancelledJobs, jobId].slice(-CANCELLED_JOBS_KEPT);
    this.#worker?.post({ type: 'cancelled', jobIds: this.#cancelledJobs });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#idleTimer);
    this.events.close();
    this.#worker?.post({ type: 'close' });
    await this.#worker?.exited;
  }

  #send(id: number, pending: PendingRequest): void {
    try {
      this.#worker ??= this.#startWorker();
      pending.lastWorkedOn = 0;
      this.#worker.request(id, pending.request, pending.upload?.fromStart());
      if (pending.signal.aborted) this.#worker.post({ type: 'disconnected', id });
    } catch (error) {
      logError('passing a request to its worker', error);
      this.#answer(id, errorResponse(error));
    }
  }

  #startWorker(): CoreWorker {
    const worker = new CoreWorker(this.#entry, this.#folder, {
      onWorking: (id) => Object.assign(this.#pending.get(id) ?? {}, { lastWorkedOn: ++this.#counter }),
      onResponse: (id, response) => this.#answer(id, response),
      onEvent: (name, payload) => this.events.send(name, payload as never),
      onExit: (failure) => this.#onExit(failure),
    });
    worker.post({ type: 'listeners', count: this.events.listenerCount });
    worker.post({ type: 'cancelled', jobIds: this.#cancelledJobs });
    return worker;
  }

  #answer(id: number, response: CoreResponse): void {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    pending?.upload?.discard();
    pending?.resolve(response);
    this.#idleTimer.refresh();
  }

  /**
   * An unanswered request has stored nothing, unless the worker died of it: an answer is sent right after its commit.
   * So the others are handed to a new worker, which rolls back the open transaction as it would after a crash.
   */
  #onExit(failure: WorkerFailure | undefined): void {
    this.#worker = undefined;
    if (failure) {
      logError('running the library', failure.details);
      this.#refuseCause(failure);
    }
    const mayHaveLostAnswers = failure && failure.cause !== 'out-of-memory';
    for (const [id, pending] of [...this.#pending]) {
      if (mayHaveLostAnswers && pending.request.method !== 'GET') {
        this.#answer(id, interrupted('This change may or may not have been stored.'));
      } else if (this.#isClosed || pending.upload?.canReplay === false) {
        this.#answer(id, interrupted('Nothing of this was stored. Try again.'));
      } else this.#send(id, pending);
    }
  }

  /** Refuses the request that was worked on last, or else the oldest, so that a worker that cannot start ends in answers. */
  #refuseCause({ cause, details }: WorkerFailure): void {
    const [id, pending] = maxBy([...this.#pending], ([, { lastWorkedOn }]) => lastWorkedOn) ?? [];
    if (id === undefined || !pending) return;
    this.#answer(id, errorResponse(cause === 'error' ? new Error(details) : outOfMemory(pending.request)));
  }

  /** A request that arrives while the worker is closing is handed to the next one. */
  #exitIfIdle(): void {
    if (this.#pending.size > 0 || this.#worker?.isStreaming) this.#idleTimer.refresh();
    else this.#worker?.post({ type: 'close' });
  }
}
