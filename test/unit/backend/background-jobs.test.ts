import { expect, onTestFinished, test, vi } from 'vitest';
import { coalesce } from '../../../client-extension/backend/coalesce';
import { withBackgroundRetries } from '../../../client-extension/backend/retry';

test('calls that arrive during a run share one run after it', async () => {
  const finish = [];
  const run = coalesce(() => new Promise((resolve) => finish.push(resolve)));
  const first = run();
  await expect.poll(() => finish.length).toBe(1);
  const later = [run(), run()];
  finish[0]('first');
  await expect.poll(() => finish.length).toBe(2);
  finish[1]('second');
  expect(await Promise.all([first, ...later])).toEqual(['first', 'second', 'second']);
});

test('the caller waits for one attempt, and the job is retried until it is done or cancelled', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const job = vi.fn(async () => (job.mock.calls.length === 3 ? 'done' : 'retry'));
  const { run, cancelRetries } = withBackgroundRetries(job);
  await run();
  expect(job).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(job).toHaveBeenCalledTimes(3);

  await run();
  cancelRetries();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(job).toHaveBeenCalledTimes(4);
});
