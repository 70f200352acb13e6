import initSqlite from '@sqlite.org/sqlite-wasm';
import { once } from 'lodash-es';
import type { FileCache } from '../../../client-extension/home/file-cache';
import type { SaveState } from '../../../client-extension/home/library/retries';
import { openPageHome, type PageHomeOptions } from '../../../client-extension/home/page-home';
import { fileEndpoints } from '../../../client-extension/host/files';
import { readPdf } from '../../../server-plugin/pdf/read-pdf';
import { timedPatterns } from '../../../server-plugin/ports/timed-patterns';
import { coreClient } from './core-client';
import type { Send } from './fake-file-server';

const loadSqlite = once(() => initSqlite());

export function memoryCache(): FileCache {
  const copies = new Map<string, Uint8Array>();
  return {
    get: async (key) => copies.get(key)?.slice(),
    set: async (key, bytes) => void copies.set(key, bytes.slice()),
    async keepOnly(keys) {
      for (const key of copies.keys()) if (!keys.includes(key)) copies.delete(key);
    },
  };
}

export interface DeviceOptions extends Partial<Pick<PageHomeOptions, 'cache' | 'events' | 'backoff' | 'isCancelled'>> {
  /** The names that the account's settings keep from Clean-Up. */
  readonly protectedNames?: Set<string>;
}

/** The page's home as one browser has it, on the server that `send` reaches. By default it retries at once. */
export async function openDevice(send: Send, { protectedNames = new Set(), ...options }: DeviceOptions = {}) {
  const seen = { states: [] as SaveState[], events: [] as string[], catchUps: 0 };
  const home = openPageHome({
    sqlite: await loadSqlite(),
    files: {
      ...fileEndpoints(() => ({ 'Content-Type': 'application/json' }), send),
      isProtecting: () => protectedNames.size > 0,
      protect(needed, upcoming) {
        if (needed.every((name) => protectedNames.has(name))) return;
        protectedNames.clear();
        for (const name of [...needed, ...upcoming]) protectedNames.add(name);
      },
    },
    cache: memoryCache(),
    events: { listenerCount: 0, send: (name) => void seen.events.push(name) },
    readPdf,
    readWorldInfo: async () => undefined,
    createPatternRunner: timedPatterns,
    isCancelled: () => false,
    log: console.error,
    onState: (state) => void seen.states.push(state),
    onCaughtUp: () => void seen.catchUps++,
    backoff: { minTimeout: 0, maxTimeout: 0 },
    ...options,
  });
  return { home, seen, ...coreClient(home) };
}

export type Device = Awaited<ReturnType<typeof openDevice>>;
