import { onTestFinished } from 'vitest';
import { EventBus } from '../../../server-plugin/accounts/event-bus';
import { loadDriver } from '../../../server-plugin/drivers/load-driver';
import { readPdf } from '../../../server-plugin/pdf/read-pdf';
import { zlibGzip } from '../../../server-plugin/ports/gzip';
import { timedPatterns } from '../../../server-plugin/ports/timed-patterns';
import { createCore } from '../../../shared/core/core';
import type { Ports } from '../../../shared/core/ports/ports';
import type { RequestBody } from '../../../shared/core/routing/messages';
import { routeCaller } from '../route-caller';
import { driverInMemory, type MemorySqlite } from './memory-sqlite';
import { memoryStorage } from './memory-storage';

function toRequestBody(body: unknown): RequestBody | undefined {
  if (body === undefined) return undefined;
  if (body instanceof Uint8Array) return { kind: 'file', content: body };
  return { kind: 'json', value: JSON.parse(JSON.stringify(body)) };
}

/**
 * The core alone, in memory, until the running test ends: no Express and no disk. The result has the `send`, `call`
 * and `listen` of `startPlugin`. By default it runs on the driver that the plugin would choose.
 */
export async function startCore({ sqlite }: { sqlite?: MemorySqlite } = {}) {
  const events = new EventBus();
  const ports: Ports = {
    ...memoryStorage(sqlite ?? driverInMemory(await loadDriver())),
    events,
    isCancelled: () => false,
    gzip: zlibGzip,
    now: () => Date.now(),
    newUuid: () => crypto.randomUUID(),
    log: console.error,
    readPdf,
    createPatternRunner: timedPatterns,
  };
  const core = createCore(ports);
  const testEnded = new AbortController();
  onTestFinished(() => {
    testEnded.abort();
    ports.database.open().close();
  });

  /** Messages are cloned, as they would be on their way to a worker. */
  async function send(method: string, url: string, body?: unknown): Promise<Response> {
    const [path = '', search] = url.split('?');
    const query = Object.fromEntries(new URLSearchParams(search));
    const request = structuredClone({ method, path, query, body: toRequestBody(body) });
    const response = await core.handle(request, testEnded.signal);
    const received = response.body instanceof ReadableStream ? response : structuredClone(response);
    return new Response(received.body as BodyInit, received);
  }

  async function listen() {
    const received: { name: string; data: unknown }[] = [];
    const onEvent = (name: string, data: unknown) => received.push({ name, data: structuredClone(data) });
    return { received, close: events.listen({ onEvent, onClose() {} }) };
  }

  return { send, call: routeCaller(send), listen, ports };
}
