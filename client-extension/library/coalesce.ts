/**
 * Runs a job one at a time. Requests that come during a run share a single run after it,
 * so each caller is answered by a run that began after it asked. The job must not reject.
 */
export function coalesce(job: () => Promise<void>) {
  let last = Promise.resolve();
  let waiting = false;
  return {
    run(): Promise<void> {
      if (waiting) return last;
      waiting = true;
      last = last.then(() => {
        waiting = false;
        return job();
      });
      return last;
    },
    /** Resolves once every run asked for so far is over. */
    settled: () => last,
  };
}
