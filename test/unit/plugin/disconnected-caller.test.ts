import { once } from 'node:events';
import http from 'node:http';
import express from 'express';
import { expect, onTestFinished, test, vi } from 'vitest';
import { EventBus } from '../../../server-plugin/accounts/event-bus';
import { serve } from '../../../server-plugin/http/serve';
import { JobQueue } from '../../../shared/core/story/job-queue';

/** Makes a request whose caller disconnects while the host is still busy with it, and only then passes it to the plugin. */
async function disconnectEarly(path, account) {
  const router = express.Router();
  serve(router, { of: () => account });
  const app = express().use(router);
  const server = http.createServer().listen(0, '127.0.0.1');
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const caller = http.get({ host: '127.0.0.1', port: server.address().port, path }).on('error', () => {});
  const [request, response] = await once(server, 'request');
  caller.destroy();
  await once(response, 'close');
  app(request, response);
}

test('a tab that disconnects before its stream opens does not count as open', async () => {
  const events = new EventBus();
  await disconnectEarly('/events', { events });
  expect(events.listenerCount).toBe(0);
});

test('the core gets an aborted signal for a caller that disconnected before the request reached it', async () => {
  const handle = vi.fn(async () => ({ kind: 'json', status: 200, headers: {}, body: '{}' }));
  await disconnectEarly('/health', { handle });
  await expect.poll(() => handle.mock.lastCall?.[1].aborted).toBe(true);
});

test('a job is not offered for a caller that has disconnected, nor kept for a tab that has', async () => {
  const offered = [];
  const events = new EventBus();
  events.listen({ onEvent: (_, { jobId }) => offered.push(jobId) });
  const jobs = new JobQueue({ events, newUuid: () => crypto.randomUUID() });
  await expect(jobs.offer({}, AbortSignal.abort())).rejects.toThrow();
  expect(offered).toEqual([]);

  const outcome = jobs.offer({}, new AbortController().signal);
  await expect.poll(() => offered).toHaveLength(1);
  const job = jobs.find(offered[0]);
  job.claim();
  job.hold(AbortSignal.abort());
  await expect(outcome).rejects.toThrow('closed or stopped answering');
});
