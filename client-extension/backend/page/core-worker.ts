import { proxy, type Remote, wrap } from 'comlink';
import { noop, stubFalse, stubTrue } from 'lodash-es';
import type { RawRequest } from '../../../shared/contract/route';
import { errorMessage } from '../../../shared/errors/error-message';
import { randomId } from '../../../shared/text/random-id';
import type { CoreNotice, PageApi, WorkerApi, WorkerResponse } from '../../home/worker/worker-api';
import { isProtectingFiles } from '../../host/files-clean-up';
import { requestHeaders } from '../../host/requests';
import { t } from '../../host/translate';
import { BACKOFF } from '../retry';
import { readPdf } from './read-pdf';
import { readWorldInfo } from './read-world-info';

/** Set by the build. The file lies beside the chunks, and its name holds a hash of its content. */
declare const CORE_WORKER_FILE: string;

export const coreWorkerUrl = (): URL => new URL(CORE_WORKER_FILE, import.meta.url);

/** The core as the leading tab has it. A call rejects if the core gave no answer. */
export interface LocalCore {
  handle(request: RawRequest, signal: AbortSignal): Promise<WorkerResponse>;
  catchUp(): Promise<void>;
}

type Notify = (notice: CoreNotice) => void;

/** Failures that lie further apart than this do not delay the next start. */
const FAILURES_FORGOTTEN_MS = 60_000;
const ALIVE_CHECK_MS = 2000;

/** One worker, from its start to its end. Comlink would leave the calls of a worker that has ended pending for ever. */
class RunningWorker {
  readonly #worker = new Worker(coreWorkerUrl(), { type: 'module', name: 'RoleForge library' });
  readonly #api = wrap<WorkerApi>(this.#worker);
  readonly #pending = new Set<(error: Error) => void>();
  readonly #started: Promise<string>;
  #endedBy: Error | undefined;

  constructor(account: string, notify: Notify, onFailure: () => void) {
    const fail = (message: string) => {
      if (this.#endedBy) return;
      this.end(new Error(message));
      onFailure();
    };
    const failToLoad = (cause: string) => fail(t`The library could not be loaded. Check the connection. ${cause}`);
    this.#worker.onerror = (event) => {
      // A script that could not be fetched gives a plain event.
      if (event instanceof ErrorEvent) fail(t`The library stopped, and starts again. ${event.message}`);
      else failToLoad(t`If RoleForge was just updated, reload the page.`);
    };
    const page: PageApi = { notify, requestHeaders, isProtectingFiles, readPdf, readWorldInfo };
    this.#started = this.#api.start(account, proxy(page));
    this.#started.then(
      (aliveUrl) => {
        notify({ kind: 'opened' });
        void this.#watch(aliveUrl, () => fail(t`The library stopped, and starts again.`));
      },
      (error) => failToLoad(errorMessage(error)),
    );
  }

  call<Result>(use: (api: Remote<WorkerApi>) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#endedBy) throw this.#endedBy;
      this.#pending.add(reject);
      const answer = this.#started.then(() => use(this.#api));
      void answer.then(resolve, reject).finally(() => this.#pending.delete(reject));
    });
  }

  /** A worker that the browser ends sends no event, and a ping would also go unanswered during a long job. */
  async #watch(aliveUrl: string, onEnded: () => void): Promise<void> {
    const isAlive = () => fetch(aliveUrl).then(stubTrue, stubFalse);
    // A proxy's Content-Security-Policy may forbid the request.
    if (!(await isAlive())) return;
    while (!this.#endedBy) {
      await new Promise((resolve) => setTimeout(resolve, ALIVE_CHECK_MS));
      if (this.#pending.size > 0 && !(await isAlive())) onEnded();
    }
  }

  /** As safe as closing the tab: a write is answered only once the server has it. */
  end(reason: Error): void {
    this.#endedBy = reason;
    this.#worker.terminate();
    for (const reject of this.#pending) reject(reason);
  }
}

/** Runs the core in a Web Worker until `term` aborts. After a crash, the next call starts a new worker. */
export function startCoreWorker(account: string, notify: Notify, term: AbortSignal): LocalCore {
  let current: Promise<RunningWorker> | undefined;
  let failureTimes: number[] = [];

  function onFailure(): void {
    current = undefined;
    failureTimes = [...failureTimes.filter((time) => time > Date.now() - FAILURES_FORGOTTEN_MS), Date.now()];
    notify({ kind: 'save-state', state: { kind: 'saved' } });
  }

  async function start(): Promise<RunningWorker> {
    // Each start makes the tabs fetch again, so a read that crashes the worker would otherwise do so without a pause.
    const delay = Math.min(BACKOFF.minTimeout * (failureTimes.length - 1), BACKOFF.maxTimeout);
    if (delay > 0) await new Promise((resolve) => setTimeout(resolve, delay));
    term.throwIfAborted();
    return new RunningWorker(account, notify, onFailure);
  }

  function running(): Promise<RunningWorker> {
    current ??= start();
    return current;
  }

  term.addEventListener('abort', () => current?.then((worker) => worker.end(term.reason), noop));
  running().catch(noop);
  return {
    handle: async (request, signal) =>
      (await running()).call((api) => {
        signal.throwIfAborted();
        const id = randomId();
        signal.addEventListener('abort', () => void api.abort(id));
        return api.handle(id, request);
      }),
    catchUp: async () => (await running()).call((api) => api.catchUp()),
  };
}
