import { once } from 'node:events';
import http from 'node:http';
import express from 'express';
import { expect, onTestFinished, test } from 'vitest';
import { EventBus } from '../../../server-plugin/account/event-bus';
import { serveEvents } from '../../../server-plugin/routes/events';
import { createServe } from '../../../server-plugin/routes/serve';
import { JobBoard } from '../../../server-plugin/story/job-board';
import { routes } from '../../../shared/contract/routes';

/** Makes a request whose caller hangs up while the host is still busy with it, and only then hands it to the plugin. */
async function hangUpEarly(path, account, mount) {
  const router = express.Router();
  mount(createServe(router, { of: () => account }));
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

test('a tab that has gone before its stream opens does not count as open', async () => {
  const events = new EventBus();
  await hangUpEarly('/events', { events }, serveEvents);
  expect(events.listenerCount).toBe(0);
});

test('a handler is told of a caller that had gone before it began', async () => {
  let gone: boolean | undefined;
  await hangUpEarly('/health', {}, (serve) =>
    serve(routes.health, (_input, _account, caller) => {
      gone = caller.aborted;
    }),
  );
  await expect.poll(() => gone).toBe(true);
});

test('a job is not offered for a caller that has gone, nor kept for a tab that has', async () => {
  const offered = [];
  const account = { events: new EventBus() };
  account.events.listen({ hear: (_, { jobId }) => offered.push(jobId) });
  const jobs = new JobBoard();
  await expect(jobs.offer(account, {}, AbortSignal.abort())).rejects.toThrow();
  expect(offered).toEqual([]);

  const outcome = jobs.offer(account, {}, new AbortController().signal);
  const posting = jobs.find(account, offered[0]);
  posting.claim();
  posting.attend(AbortSignal.abort());
  await expect(outcome).rejects.toThrow('closed or stopped answering');
});
