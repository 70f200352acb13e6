import pLimit from 'p-limit';
import type { EntryJob, JobOutcome } from '../../contract/subjects/story-routes';
import { verbatim } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import type { CorePorts } from '../ports/ports';

/** How long a tab has to claim a job, and then again to open its `holdJob` request. */
const TAB_TIMEOUT_MS = 8_000;
/** Longer than a tab waits for two requests to the model: the first, and one that asks for a repair. */
const JOB_TIMEOUT_MINUTES = 21;

// Only programs call `generate-entry`, so its failures stay English.
const NO_TAB =
  'No SillyTavern tab is open to ask the model. Open SillyTavern in a browser, connect a model and try again.';
const TAB_GONE = 'The SillyTavern tab that was asking the model closed or stopped answering. Nothing was stored.';
const TOO_SLOW = `The SillyTavern tab had no answer from the model after ${JOB_TIMEOUT_MINUTES} minutes. Nothing was stored.`;

/** One job, from its offer to its outcome. */
class PendingJob {
  readonly outcome: Promise<JobOutcome>;
  finish: (outcome: JobOutcome) => void = () => {};
  /** Why a tab could not take the job, while no other has. */
  obstacle: string | undefined;
  readonly #job: EntryJob;
  #claimed = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #failureMessage = NO_TAB;

  constructor(job: EntryJob) {
    this.#job = job;
    this.outcome = new Promise<JobOutcome>((resolve) => {
      this.finish = resolve;
    }).finally(() => clearTimeout(this.#timer));
    this.#failAfter(TAB_TIMEOUT_MS);
  }

  claim(obstacle: string | undefined): EntryJob | null {
    if (this.#claimed) return null;
    // Another tab may be able to do the job, so one tab's obstacle is reported only if no tab claims it.
    this.#failureMessage = obstacle ?? TAB_GONE;
    this.obstacle = obstacle;
    if (obstacle !== undefined) return null;
    this.#claimed = true;
    this.#failAfter(TAB_TIMEOUT_MS);
    return this.#job;
  }

  /** Resolves when the job ends. The job fails if the tab's request aborts first. */
  async hold(tab: AbortSignal): Promise<void> {
    this.#failAfter(JOB_TIMEOUT_MINUTES * 60_000, TOO_SLOW);
    if (tab.aborted) this.fail();
    tab.addEventListener('abort', () => this.fail());
    await this.outcome;
  }

  fail(message = this.#failureMessage): void {
    this.finish({ refusal: { kind: 'unavailable', message } });
  }

  #failAfter(ms: number, message?: string): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.fail(message), ms);
  }
}

/**
 * The core has no API key, so a job that needs a model goes to exactly one of the account's open tabs. Jobs are offered
 * one at a time: each holds two of the six connections that a browser has to a server, and the chat needs the others.
 */
export class JobQueue {
  readonly #ports: Pick<CorePorts, 'events' | 'newUuid'>;
  readonly #pending = new Map<string, PendingJob>();
  readonly #oneAtATime = pLimit(1);
  /** The last job that no tab could take. Those that waited behind it fail with it, and not each after its own wait. */
  #lastRefused: PendingJob | undefined;

  constructor(ports: Pick<CorePorts, 'events' | 'newUuid'>) {
    this.#ports = ports;
  }

  /** Offers the job to the open tabs and waits for its result. The job is withdrawn if `caller` aborts. */
  async offer(job: EntryJob, caller: AbortSignal): Promise<Exclude<JobOutcome, { refusal: unknown }>> {
    const refusedEarlier = this.#lastRefused;
    const outcome = await this.#oneAtATime(() => {
      const refusedMeanwhile = this.#lastRefused === refusedEarlier ? undefined : this.#lastRefused;
      return refusedMeanwhile?.outcome ?? this.#run(job, caller);
    });
    if ('refusal' in outcome) throw new Refusal(outcome.refusal.kind, verbatim(outcome.refusal.message));
    return outcome;
  }

  async #run(job: EntryJob, caller: AbortSignal): Promise<JobOutcome> {
    const { events } = this.#ports;
    caller.throwIfAborted();
    if (events.listenerCount === 0) throw new Refusal('unavailable', verbatim(NO_TAB));
    const jobId = this.#ports.newUuid();
    const pending = new PendingJob(job);
    this.#pending.set(jobId, pending);
    caller.addEventListener('abort', () => pending.fail());
    events.send('story.jobOffered', { jobId });

    const outcome = await pending.outcome;
    this.#pending.delete(jobId);
    if (pending.obstacle !== undefined && !caller.aborted) this.#lastRefused = pending;
    return outcome;
  }

  /** `undefined` once the job has ended. */
  find(jobId: string): PendingJob | undefined {
    return this.#pending.get(jobId);
  }
}
