import pLimit from 'p-limit';

/**
 * Wraps a job that sends or recomputes "whatever is pending", so that it runs one at a time. Calls that arrive during
 * a run share a single run after it: each caller gets the result of a run that began after its call.
 */
export function coalesce<Result>(job: () => Promise<Result>): () => Promise<Result> {
  const limit = pLimit(1);
  let queued: Promise<Result> | undefined;
  return () => {
    queued ??= limit(() => {
      queued = undefined;
      return job();
    });
    return queued;
  };
}
