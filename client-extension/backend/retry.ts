import { noop } from 'lodash-es';
import pRetry from 'p-retry';
import type { Backoff } from '../host/backoff';

export const BACKOFF: Backoff = { minTimeout: 500, maxTimeout: 10_000 };

export type Attempt = 'done' | 'retry';

/** Wraps a job whose callers wait for one attempt only, while further attempts go on in the background. */
export function withBackgroundRetries(job: () => Promise<Attempt>, backoff = BACKOFF) {
  let retries = new AbortController();
  const cancelRetries = () => retries.abort();

  /** Makes an attempt now, in place of any that is scheduled. */
  async function run(): Promise<void> {
    cancelRetries();
    retries = new AbortController();
    const first = job();
    const attempt = async (number: number) => {
      if ((await (number === 1 ? first : job())) === 'retry') throw new Error('The attempt failed.');
    };
    pRetry(attempt, { ...backoff, retries: Infinity, signal: retries.signal }).catch(noop);
    await first;
  }

  return { run, cancelRetries };
}
