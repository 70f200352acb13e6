import { type ReadonlySignal, signal } from '@preact/signals';
import { noop } from 'lodash-es';
import { unreachable } from '../../../shared/contract/no-answer';
import { routes } from '../../../shared/contract/routes';
import { hasPageLibrary } from '../../home/has-page-library';
import type { SaveState } from '../../home/library/retries';
import { newBlobUrlJob } from '../../home/worker/blob-url-job';
import type { CoreNotice } from '../../home/worker/worker-api';
import { protectFromCleanUp } from '../../host/files-clean-up';
import { unlessAborted } from '../../host/unless-aborted';
import { Listeners } from '../listeners';
import { EMPTY_LISTS } from '../queries/lists-query';
import { requestThrough } from '../route-request';
import type { StreamMessage, Transport } from '../transport';
import type { CoreConnection } from './connect-core';

/** How often a tab in view looks for another device's changes. */
const CATCH_UP_INTERVAL_MS = 30_000;
/** A caller waits this long for the server, and then makes do with what the core has. */
const CATCH_UP_TIMEOUT_MS = 3000;

export interface PageTransport extends Transport {
  readonly saveState: ReadonlySignal<SaveState>;
  /** Asks the server whether the account has a library here, and updates `hasLibrary`. Loads nothing. */
  findLibrary(): Promise<boolean>;
  /** See `readStateId`. */
  stateId(): Promise<string>;
}

/**
 * Reaches the core in a Web Worker, which is loaded by the first call that needs it. While the account has no library,
 * its lists are empty without that, so a user who never opens the library downloads none of it.
 */
export function pageTransport(lifetime: AbortSignal): PageTransport {
  const hasLibrary = signal(false);
  const saveState = signal<SaveState>({ kind: 'saved' });
  const listeners = new Listeners<[StreamMessage]>();
  /** Tells the tabs that have not loaded the core that there is a library now. */
  const firstWrites = new BroadcastChannel('roleforge-library-made');
  lifetime.addEventListener('abort', () => firstWrites.close());
  let connection: Promise<CoreConnection> | undefined;

  function onNotice(notice: CoreNotice): void {
    if (notice.kind === 'save-state') saveState.value = notice.state;
    else if (notice.kind === 'files') protectFromCleanUp(notice.needed, notice.upcoming, notice);
    else void listeners.emit(notice);
  }

  function connect(): Promise<CoreConnection> {
    connection ??= import('./connect-core')
      .then(({ connectCore }) => connectCore(onNotice, listen, lifetime))
      .catch((error) => {
        connection = undefined;
        throw error;
      });
    return connection;
  }

  async function findLibrary(): Promise<boolean> {
    if (!hasLibrary.peek() && (await hasPageLibrary())) hasLibrary.value = true;
    return hasLibrary.peek();
  }

  const fetch: Transport['fetch'] = async (request, options) => {
    const response = await (await connect()).fetch(request, options);
    if (request.method !== 'GET' && !hasLibrary.peek() && (await findLibrary().catch(noop))) firstWrites.postMessage(0);
    return response;
  };
  const requestFromCore = requestThrough(fetch);

  const request: Transport['request'] = async (route, parts, options) => {
    if (route !== routes.library || connection) return requestFromCore(route, parts, options);
    const exists = await findLibrary().catch(() => Promise.reject(unreachable()));
    return exists ? requestFromCore(route, parts, options) : { ...EMPTY_LISTS };
  };

  async function catchUp(): Promise<void> {
    const timeout = AbortSignal.timeout(CATCH_UP_TIMEOUT_MS);
    const work = async () => ((await findLibrary()) ? (await connect()).catchUp(timeout) : undefined);
    await unlessAborted(work(), timeout).catch(noop);
  }

  function listen(listener: (message: StreamMessage) => void, signal: AbortSignal): void {
    listeners.add(listener, signal);
    const catchUpIfShown = () => void (document.hidden || catchUp());
    document.addEventListener('visibilitychange', catchUpIfShown, { signal });
    window.addEventListener('focus', catchUpIfShown, { signal });
    window.addEventListener('online', catchUpIfShown, { signal });
    firstWrites.addEventListener('message', catchUp, { signal });
    const timer = setInterval(() => connection && catchUpIfShown(), CATCH_UP_INTERVAL_MS);
    signal.addEventListener('abort', () => clearInterval(timer));
  }

  return {
    // The core is part of the extension. When it cannot be loaded, each call says so, and the next one tries again.
    status: signal('ready'),
    versions: signal(undefined),
    checkStatus: async () => {},
    url: () => undefined,
    newJob: newBlobUrlJob,
    hasLibrary,
    saveState,
    findLibrary,
    stateId: async () => (await import('../../home/read-state-id')).readStateId(),
    request,
    fetch,
    catchUp,
    listen,
  };
}
