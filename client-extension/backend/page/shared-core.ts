import { unreachable } from '../../../shared/contract/no-answer';
import type { RawRequest } from '../../../shared/contract/route';
import { errorMessage } from '../../../shared/errors/error-message';
import { verbatim } from '../../../shared/errors/message';
import { randomId } from '../../../shared/text/random-id';
import type { CoreNotice, WorkerResponse } from '../../home/worker/worker-api';
import { LeaderElection } from '../leader-election';
import type { LocalCore } from './core-worker';

type Call = RawRequest | 'catch-up';
type Outcome = { readonly response: WorkerResponse | undefined } | { readonly failure: string };

type TabMessage =
  | { readonly kind: 'call'; readonly id: string; readonly call: Call }
  | { readonly kind: 'answer'; readonly id: string; readonly outcome: Outcome }
  | { readonly kind: 'abort'; readonly id: string }
  | { readonly kind: 'notice'; readonly notice: CoreNotice; readonly lastWrite?: string | undefined };

/** The first tab should start soon, while a takeover from a leader that is only busy costs a second start. */
export const TAKEOVER_MS = { vacant: 150, held: 1500 };
/** How often a tab that is waiting for an answer makes sure that the leader is alive. */
export const WAITING_POLL_MS = 1000;

export interface SharedCoreOptions {
  /** Tabs that give the same name share a core. */
  readonly name: string;
  startCore(notify: (notice: CoreNotice) => void, term: AbortSignal): LocalCore;
  onNotice(notice: CoreNotice): void;
}

/** The core prefers an id in the body, and takes the last one in the query, so a caller's own id wins. */
function withRequestId(request: RawRequest): RawRequest {
  if (request.method === 'GET') return request;
  const path = request.path.replace(/\?|$/, `?requestId=${randomId()}&`);
  return { ...request, path };
}

const mayWrite = (call: Call) => call !== 'catch-up' && call.method !== 'GET';

/**
 * One core for all the tabs of a browser. The leading tab runs it, and answers the others over a `BroadcastChannel`.
 * When the leader changes, each tab sends its unanswered calls again; a write's request id keeps it from running twice.
 */
export class SharedCore {
  readonly #channel: BroadcastChannel;
  readonly #election: LeaderElection;
  readonly #options: SharedCoreOptions;
  /** This tab's calls that have no answer yet. */
  readonly #waiting = new Map<string, { readonly call: Call; settle(outcome: Outcome): void }>();
  /** Set while this tab leads: its core, and the calls of any tab that the core is working on. */
  #own: { readonly core: LocalCore; readonly running: Map<string, AbortController> } | undefined;
  #saveState: CoreNotice | undefined;
  /** The ids of the latest write that this tab sent, and of the latest that it ran for any tab. */
  readonly #lastWrite: { sent?: string; run?: string } = {};

  constructor(options: SharedCoreOptions, lifetime: AbortSignal) {
    this.#options = options;
    this.#channel = new BroadcastChannel(options.name);
    this.#channel.addEventListener('message', ({ data }) => this.#receive(data));
    // A model job waits on its tab's open call, and should fail when that tab closes.
    const abortAll = () => {
      for (const id of this.#waiting.keys()) this.#post({ kind: 'abort', id });
    };
    window.addEventListener('pagehide', abortAll, { signal: lifetime });
    this.#election = new LeaderElection(
      this.#channel,
      {
        timeoutMs: TAKEOVER_MS,
        // A phone soon freezes a hidden tab, which would cost another takeover.
        wantsToLead: () => !document.hidden || this.#waiting.size > 0,
        onLead: (term) => this.#lead(term),
        onFollow: () => this.#follow(),
      },
      lifetime,
    );
    const timer = setInterval(() => this.#waiting.size > 0 && this.#election.poll(), WAITING_POLL_MS);
    lifetime.addEventListener('abort', () => clearInterval(timer));
  }

  /** Rejects with the signal's reason, or as `unreachable` if the core gave no answer. */
  handle(request: RawRequest, signal?: AbortSignal): Promise<WorkerResponse> {
    return this.#call(withRequestId(request), signal) as Promise<WorkerResponse>;
  }

  async catchUp(signal: AbortSignal): Promise<void> {
    await this.#call('catch-up', signal);
  }

  #call(call: Call, signal: AbortSignal | undefined): Promise<WorkerResponse | undefined> {
    const id = randomId();
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const abort = () => {
        this.#waiting.delete(id);
        this.#sendToLeader({ kind: 'abort', id });
        reject(signal?.reason);
      };
      const settle = (outcome: Outcome) => {
        this.#waiting.delete(id);
        signal?.removeEventListener('abort', abort);
        if ('failure' in outcome) reject(unreachable(verbatim(outcome.failure)));
        else resolve(outcome.response);
      };
      signal?.addEventListener('abort', abort);
      this.#waiting.set(id, { call, settle });
      if (mayWrite(call)) this.#lastWrite.sent = id;
      this.#sendToLeader({ kind: 'call', id, call });
      if (!this.#own) this.#election.poll();
    });
  }

  #post(message: TabMessage): void {
    this.#channel.postMessage(message);
  }

  #sendToLeader(message: TabMessage): void {
    if (this.#own) this.#receive(message);
    else if (this.#election.role === 'follower') this.#post(message);
  }

  #receive(message: TabMessage): void {
    if (message.kind === 'call') void this.#run(message.id, message.call);
    else if (message.kind === 'abort') this.#own?.running.get(message.id)?.abort();
    else if (message.kind === 'answer') this.#waiting.get(message.id)?.settle(message.outcome);
    else if (message.kind === 'notice' && !this.#own) {
      this.#passOn(message.notice, message.lastWrite !== undefined && message.lastWrite === this.#lastWrite.sent);
    }
  }

  /** Settings are saved whole, so a tab that the user has left must not save its own over the newer ones. */
  #passOn(notice: CoreNotice, isInUse: boolean): void {
    this.#options.onNotice(notice.kind === 'files' ? { ...notice, save: notice.save && isInUse } : notice);
  }

  async #run(id: string, call: Call): Promise<void> {
    const own = this.#own;
    if (!own || own.running.has(id)) return;
    const caller = new AbortController();
    own.running.set(id, caller);
    if (mayWrite(call)) this.#lastWrite.run = id;
    // A tab that has just joined has not heard of an upload that is failing.
    if (this.#saveState) this.#post({ kind: 'notice', notice: this.#saveState });
    const work = call === 'catch-up' ? own.core.catchUp().then(() => undefined) : own.core.handle(call, caller.signal);
    const outcome = await work.then(
      (response) => ({ response }),
      (error) => ({ failure: errorMessage(error) }),
    );
    own.running.delete(id);
    // A call that failed because this tab stopped leading is the next leader's to answer.
    if (own !== this.#own) return;
    const waiting = this.#waiting.get(id);
    if (waiting) waiting.settle(outcome);
    else this.#post({ kind: 'answer', id, outcome });
  }

  #lead(term: AbortSignal): void {
    const notify = (notice: CoreNotice) => {
      if (term.aborted) return;
      if (notice.kind === 'save-state') this.#saveState = notice.state.kind === 'retrying' ? notice : undefined;
      const { sent, run } = this.#lastWrite;
      this.#post({ kind: 'notice', notice, lastWrite: run });
      this.#passOn(notice, run === undefined || run === sent);
    };
    this.#own = { core: this.#options.startCore(notify, term), running: new Map() };
    term.addEventListener('abort', () => {
      this.#own = undefined;
      this.#saveState = undefined;
    });
    this.#startOver();
  }

  #follow(): void {
    this.#startOver();
    this.#options.onNotice({ kind: 'opened' });
  }

  /** What the last leader was uploading ended with its worker. */
  #startOver(): void {
    this.#options.onNotice({ kind: 'save-state', state: { kind: 'saved' } });
    for (const [id, { call }] of this.#waiting) this.#sendToLeader({ kind: 'call', id, call });
  }
}
