// Everything that the page needs to reach its own core. It is loaded on first use.
import { EVENTS_PATH } from '../../../shared/contract/events';
import type { CoreNotice } from '../../home/worker/worker-api';
import { accountHandle } from '../../host/account';
import type { Transport } from '../transport';
import { coreWorkerUrl, startCoreWorker } from './core-worker';
import { eventResponse } from './event-response';
import { SharedCore } from './shared-core';

export interface CoreConnection extends Pick<Transport, 'fetch'> {
  catchUp(signal: AbortSignal): Promise<void>;
}

export async function connectCore(
  onNotice: (notice: CoreNotice) => void,
  listen: Transport['listen'],
  lifetime: AbortSignal,
): Promise<CoreConnection> {
  const account = await accountHandle();
  // A tab that was left open across an update keeps a core of its own, as another device would.
  const name = `roleforge-core:${account}:${coreWorkerUrl().pathname}`;
  const core = new SharedCore(
    { name, onNotice, startCore: (notify, term) => startCoreWorker(account, notify, term) },
    lifetime,
  );
  return {
    catchUp: (signal) => core.catchUp(signal),
    async fetch(request, { signal, onProgress }) {
      if (request.method === 'GET' && request.path.split('?')[0] === EVENTS_PATH) return eventResponse(listen);
      onProgress?.(1);
      const { body, ...init } = await core.handle(request, signal);
      return new Response(request.method === 'HEAD' ? null : body, init);
    },
  };
}
