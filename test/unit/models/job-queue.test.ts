import { expect, onTestFinished, test, vi } from 'vitest';
import { JobQueue } from '../../../shared/core/story/job-queue';
import { aGeneratedEntry } from '../story/builders';

function aQueue() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const offers = [];
  const events = { listenerCount: 1, send: (_, { jobId }) => offers.push(jobId) };
  const queue = new JobQueue({ events, newUuid: () => `job-${offers.length}` });
  const ask = (book, { signal } = new AbortController()) =>
    queue.offer({ book }, signal).catch(({ message }) => message);
  const latest = async () => {
    await vi.advanceTimersByTimeAsync(0);
    return queue.find(offers.at(-1));
  };
  return { offers, ask, latest };
}

test('a job may wait long for its turn, and one whose caller has left meanwhile is never offered', async () => {
  const { offers, ask, latest } = aQueue();
  const leaving = new AbortController();
  const [, , last] = [ask('first'), ask('second', leaving), ask('third')];
  const first = await latest();
  first.claim(undefined);
  void first.hold(new AbortController().signal);
  leaving.abort();
  await vi.advanceTimersByTimeAsync(10 * 60_000);
  first.finish({ draft: aGeneratedEntry() });

  const next = await latest();
  expect(next.claim(undefined)).toEqual({ book: 'third' });
  next.finish({ draft: aGeneratedEntry() });
  expect(await last).toEqual({ draft: aGeneratedEntry() });
  expect(offers).toHaveLength(2);
});

test('where no tab has a model, the waiting jobs fail together, and a later one is offered again', async () => {
  const { offers, ask, latest } = aQueue();
  const answers = [ask('first'), ask('second'), ask('third')];
  (await latest()).claim('No model.');
  await vi.advanceTimersByTimeAsync(8000);
  expect(await Promise.all(answers)).toEqual(Array(3).fill('No model.'));
  expect(offers).toHaveLength(1);

  void ask('later');
  expect((await latest()).claim(undefined)).toEqual({ book: 'later' });
});

test('a job that runs out of time in a tab that is still open blames the model, not the tab', async () => {
  const { ask, latest } = aQueue();
  const answer = ask('slow');
  const job = await latest();
  job.claim(undefined);
  void job.hold(new AbortController().signal);
  await vi.advanceTimersByTimeAsync(21 * 60_000);
  expect(await answer).toContain('no answer from the model after 21 minutes');
});
