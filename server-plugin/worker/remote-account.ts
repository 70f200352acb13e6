import { maxBy } from 'lodash-es';
import { INTERRUPTED } from '../../shared/contract/jobs';
import { routes } from '../../shared/contract/routes';
import { asStream } from '../../shared/core/ports/bytes';
import type { CoreRequest, CoreResponse } from '../../shared/core/routing/messages';
import { jobName, outOfMemory } from '../../shared/core/routing/out-of-memory';
import { errorResponse } from '../../shared/core/routing/responses';
import { msg, type Translatable } from '../../shared/errors/message';
import { Refusal } from '../../shared/errors/refusal';
import type { ServedAccount } from '../accounts/accounts';
import { EventBus } from '../accounts/event-bus';
import { logError } from '../host/log';
import { CoreWorker, type WorkerFailure } from './core-worker';
import type { WorkerOwner } from './idle-workers';
import { ReplayableUpload } from './replayable-upload';

const CANCELLED_JOBS_KEPT = 100;
/** SillyTavern waits for its plugins, and ignores a second Ctrl+C. Killing a job is as safe as any crash. */
const JOB_WAIT_AT_SHUTDOWN_MS = 3_000;
const RESTARTED = msg`RoleForge's plugin had to restart.`;
const MAY_BE_STORED = msg`This change may or may not have been stored.`;

interface PendingRequest {
  readonly request: CoreRequest;
  readonly upload: ReplayableUpload | undefined;
  readonly signal: AbortSignal;
  /** Orders the requests by when the present worker last took one up. 0 if it has not begun this one. */
  lastWorkedOn: number;
  resolve(response: CoreResponse): void;
}

function uploadOf({ body }: CoreRequest): ReplayableUpload | undefined {
  return body && 'content' in body ? new ReplayableUpload(asStream(body.content)) : undefined;
}

const interrupted = (message: Translatable) =>
  errorResponse(new Refusal('unavailable', message, { code: INTERRUPTED }));
const mayStore = ({ method }: CoreRequest) => method !== 'GET';

/** The answer to the request during which a worker died. */
function failureResponse({ cause, details }: WorkerFailure, request: CoreRequest): CoreResponse {
  if (cause === 'error') return errorResponse(new Error(details));
  if (cause === 'out-of-memory') return errorResponse(outOfMemory(request));
  const what = msg`The system stopped RoleForge's plugin while ${jobName(request)}, most likely for lack of memory.`;
  return interrupted(mayStore(request) ? msg`${what} ${MAY_BE_STORED}` : what);
}

/**
 * An account as SillyTavern sees it. Its core runs in a worker of its own, which is started when it is
 * needed. The event streams and the waiting requests are kept here, so that they outlast a worker that dies.
 */
export class RemoteAccount implements ServedAccount, WorkerOwner {
  readonly events = new EventBus((count) => this.#worker?.post({ type: 'listeners', count }));
  readonly #entry: URL;
  readonly #folder: string;
  readonly #pending = new Map<number, PendingRequest>();
  #worker: CoreWorker | undefined;
  /** Kept because a page takes a late answer, as from a worker in mid-job, to mean that SillyTavern is down. */
  #health: CoreResponse | undefined;
  #answeredAt = 0;
  #cancelledJobs: readonly string[] = [];
  #counter = 0;
  #isClosed = false;

  /** `entry` is the built `core-process.ts`. */
  constructor(entry: URL, folder: string) {
    this.#entry = entry;
    this.#folder = folder;
  }

  get idleMs(): number {
    const isIdle = this.#worker && this.#pending.size === 0 && !this.#worker.isStreaming;
    return isIdle ? performance.now() - this.#answeredAt : 0;
  }

  get hasOpenTab(): boolean {
    return this.events.listenerCount > 0;
  }

  async handle(request: CoreRequest, signal: AbortSignal): Promise<CoreResponse> {
    if (request.path !== routes.health.path || request.method !== routes.health.method)
      return this.#ask(request, signal);
    const health = this.#health ?? (await this.#ask(request, signal));
    if (health.kind === 'json') this.#health = health;
    return health;
  }

  cancelJob(jobId: string): void {
    this.#cancelledJobs = [...this.#cancelledJobs, jobId].slice(-CANCELLED_JOBS_KEPT);
    this.#worker?.post({ type: 'cancelled', jobIds: this.#cancelledJobs });
  }

  /** A request that arrives while the worker is closing is handed to the next one. */
  endWorker(): void {
    this.#worker?.post({ type: 'close' });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.events.close();
    this.endWorker();
    const timer = setTimeout(() => this.#pending.size > 0 && this.#worker?.kill(), JOB_WAIT_AT_SHUTDOWN_MS);
    await this.#worker?.exited;
    clearTimeout(timer);
  }

  #ask(request: CoreRequest, signal: AbortSignal): Promise<CoreResponse> {
    return new Promise((resolve) => {
      const id = ++this.#counter;
      const pending = { request, upload: uploadOf(request), signal, lastWorkedOn: 0, resolve };
      this.#pending.set(id, pending);
      signal.addEventListener('abort', () => this.#pending.has(id) && this.#worker?.post({ type: 'disconnected', id }));
      this.#send(id, pending);
    });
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
    this.#answeredAt = performance.now();
  }

  /**
   * An unanswered request has stored nothing, unless the worker died of it: an answer is sent right after its commit.
   * So the others are handed to a new worker, which rolls back the open transaction as it would after a crash.
   */
  #onExit(failure: WorkerFailure | undefined): void {
    this.#worker = undefined;
    if (failure && !this.#isClosed) {
      logError('running the library', failure.details);
      this.#refuseCause(failure);
    }
    const mayHaveLostAnswers = failure && failure.cause !== 'out-of-memory';
    for (const [id, pending] of [...this.#pending]) {
      if (mayHaveLostAnswers && mayStore(pending.request)) {
        this.#answer(id, interrupted(msg`${RESTARTED} ${MAY_BE_STORED}`));
      } else if (this.#isClosed || pending.upload?.canReplay === false) {
        this.#answer(id, interrupted(msg`${RESTARTED} Nothing of this was stored. Try again.`));
      } else this.#send(id, pending);
    }
  }

  /** Refuses the request that was worked on last, or else the oldest, so that a worker that cannot start ends in answers. */
  #refuseCause(failure: WorkerFailure): void {
    const [id, pending] = maxBy([...this.#pending], ([, { lastWorkedOn }]) => lastWorkedOn) ?? [];
    if (id !== undefined && pending) this.#answer(id, failureResponse(failure, pending.request));
  }
}
