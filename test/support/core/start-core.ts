import { expect, inject, onTestFinished } from 'vitest';
import { EventBus } from '../../../server-plugin/accounts/event-bus';
import { loadDriver } from '../../../server-plugin/drivers/load-driver';
import { readPdf } from '../../../server-plugin/pdf/read-pdf';
import { zlibGzip } from '../../../server-plugin/ports/gzip';
import { timedPatterns } from '../../../server-plugin/ports/timed-patterns';
import { createCore } from '../../../shared/core/core';
import type { CorePorts } from '../../../shared/core/ports/ports';
import { coreClient } from './core-client';
import { FakeFileServer } from './fake-file-server';
import { driverInMemory, type MemorySqlite } from './memory-sqlite';
import { memoryStorage } from './memory-storage';

declare module 'vitest' {
  interface ProvidedContext {
    /** Set by the project that runs `test/unit/core` a second time. */
    coreHome?: 'page';
  }
}

async function inMemory(events: EventBus, sqlite?: MemorySqlite) {
  const ports: CorePorts = {
    ...memoryStorage(sqlite ?? driverInMemory(await loadDriver())),
    events,
    isCancelled: () => false,
    gzip: zlibGzip,
    now: () => Date.now(),
    newUuid: () => crypto.randomUUID(),
    log: console.error,
    readPdf,
    readWorldInfo: async () => undefined,
    createPatternRunner: timedPatterns,
  };
  return { core: createCore(ports), ports, settled: async () => {}, close: async () => ports.database.open().close() };
}

/** When the test ends, a second device must find as many rows in the server's files as the test has left. */
async function inPage(events: EventBus) {
  const { openDevice } = await import('./page-device');
  const server = new FakeFileServer();
  const { home } = await openDevice(server.send, { events });
  await home.catchUp();
  async function close(): Promise<void> {
    await home.settled();
    const other = (await openDevice(server.send)).home;
    await other.catchUp();
    const [stored, own] = [other, home].map(({ ports }) => {
      const db = ports.database.open();
      const tables = db.column<string>(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND sql NOT LIKE '%VIRTUAL%'",
      );
      return tables.map((table) => `${table}: ${db.number(`SELECT count(*) FROM ${table}`)}`);
    });
    await Promise.all([home.close(), other.close()]);
    expect(stored).toEqual(own);
  }
  return { core: home, ports: home.ports, settled: home.settled, close };
}

/**
 * The core alone, in memory, until the running test ends: no Express and no disk. The result has the `send`, `call`
 * and `listen` of `startPlugin`. By default it runs on the driver that the plugin would choose. In the `page-home`
 * project it runs in the page's home instead, over a fake of SillyTavern's file endpoints.
 */
export async function startCore({ sqlite }: { sqlite?: MemorySqlite } = {}) {
  const events = new EventBus();
  const { core, ports, settled, close } = await (inject('coreHome') === 'page'
    ? inPage(events)
    : inMemory(events, sqlite));
  const testEnded = new AbortController();
  onTestFinished(() => {
    testEnded.abort();
    return close();
  });

  async function listen() {
    const received: { name: string; data: unknown }[] = [];
    const onEvent = (name: string, data: unknown) => received.push({ name, data: structuredClone(data) });
    return { received, close: events.listen({ onEvent, onClose() {} }) };
  }

  return { ...coreClient(core, testEnded.signal), listen, ports, settled };
}
