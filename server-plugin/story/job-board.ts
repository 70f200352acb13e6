import { randomUUID } from 'node:crypto';
import type { EntryJob, JobOutcome } from '../../shared/contract/story-routes';
import { Refusal } from '../../shared/errors/refusal';
import type { Account } from '../account/account';

/** For a tab to claim a job, and then again for it to start attending. */
const TAB_ANSWERS_WITHIN_MS = 8_000;
/** Longer than a tab takes to give up on the model, repair attempt included. */
const JOB_ENDS_WITHIN_MS = 7 * 60_000;

const NO_TAB =
  'No SillyTavern tab is open to ask the model. Open SillyTavern in a browser, connect a model and try again.';
const TAB_GONE = 'The SillyTavern tab that was asking the model closed or stopped answering. Nothing was stored.';

/** One job, from its offer to its outcome. */
class Posting {
  readonly outcome: Promise<JobOutcome>;
  end: (outcome: JobOutcome) => void = () => {};
  readonly #job: EntryJob;
  #claimed = false;
  #deadline: NodeJS.Timeout | undefined;
  #lapse = NO_TAB;

  constructor(job: EntryJob) {
    this.#job = job;
    this.outcome = new Promise<JobOutcome>((resolve) => {
      this.end = resolve;
    }).finally(() => clearTimeout(this.#deadline));
    this.#lapseAfter(TAB_ANSWERS_WITHIN_MS);
  }

  claim(obstacle: string | undefined): EntryJob | null {
    if (this.#claimed) return null;
    // Another tab may be able to do what this one cannot, so its reason is given only if none does.
    this.#lapse = obstacle ?? TAB_GONE;
    if (obstacle !== undefined) return null;
    this.#claimed = true;
    this.#lapseAfter(TAB_ANSWERS_WITHIN_MS);
    return this.#job;
  }

  async attend(tab: AbortSignal): Promise<void> {
    this.#lapseAfter(JOB_ENDS_WITHIN_MS);
    if (tab.aborted) this.lapse();
    tab.addEventListener('abort', () => this.lapse());
    await this.outcome;
  }

  lapse(): void {
    this.end({ refusal: { kind: 'unavailable', message: this.#lapse } });
  }

  #lapseAfter(ms: number): void {
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(() => this.lapse(), ms).unref();
  }
}

/** The plugin has no API key, so a job that needs a model goes to exactly one of the account's open tabs. */
export class JobBoard {
  readonly #postings = new Map<string, { readonly account: Account; readonly posting: Posting }>();

  /** The job is withdrawn if `caller` aborts. */
  async offer(
    account: Account,
    job: EntryJob,
    caller: AbortSignal,
  ): Promise<Exclude<JobOutcome, { refusal: unknown }>> {
    caller.throwIfAborted();
    if (account.events.listenerCount === 0) throw new Refusal('unavailable', NO_TAB);
    const jobId = randomUUID();
    const posting = new Posting(job);
    this.#postings.set(jobId, { account, posting });
    caller.addEventListener('abort', () => posting.lapse());
    account.events.send('story.jobOffered', { jobId });

    const outcome = await posting.outcome;
    this.#postings.delete(jobId);
    if ('refusal' in outcome) throw new Refusal(outcome.refusal.kind, outcome.refusal.message);
    return outcome;
  }

  /** `undefined` once the job is over. */
  find(account: Account, jobId: string): Posting | undefined {
    const found = this.#postings.get(jobId);
    return found?.account === account ? found.posting : undefined;
  }
}
