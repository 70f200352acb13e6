import { computed } from '@preact/signals';
import { noop } from 'lodash-es';
import { CANCEL_JOB_PATH } from '../../../shared/contract/jobs';
import { json, ROUTE_PREFIX } from '../../../shared/contract/route';
import { randomId } from '../../../shared/text/random-id';
import { accountHandle } from '../../host/account';
import { requestThrough, routePath } from '../route-request';
import type { JobHandle, StreamListener, Transport } from '../transport';
import { keepEventStreamOpen } from './event-stream';
import { fetchFromPlugin, request } from './request';
import { shareStream } from './shared-stream';
import { watchPluginStatus } from './status';

/** Reaches the core in the server plugin, over HTTP and server-sent events. */
export function pluginTransport(lifetime: AbortSignal): Transport {
  const plugin = watchPluginStatus(lifetime);
  const parsesJson = () => plugin.versions.peek() !== undefined && plugin.versions.peek()?.behind !== 'plugin';
  const fetch: Transport['fetch'] = (raw, options) => fetchFromPlugin(raw, options, parsesJson());
  return {
    ...plugin,
    request: requestThrough(fetch),
    fetch,
    newJob,
    hasLibrary: computed(() => plugin.status.value !== 'missing'),
    // Every device writes to the one core.
    catchUp: async () => {},
    url: (route, parts) => ROUTE_PREFIX + routePath(route, parts),
    listen,
  };
}

function newJob(): JobHandle {
  const jobId = randomId();
  const route = { method: 'POST', path: CANCEL_JOB_PATH, output: json() } as const;
  // A cancel that is lost, or that an older plugin does not know, leaves the job to finish.
  return { id: jobId, cancel: () => void request(route, { params: { jobId } }, {}).catch(noop), dispose: noop };
}

function listen(listener: StreamListener, signal: AbortSignal): void {
  // One channel per account: a tab left open on one must not relay its events to a tab that signed in to another.
  accountHandle().then(
    (account) => signal.aborted || shareStream(`roleforge-events:${account}`, keepEventStreamOpen, listener, signal),
    () => keepEventStreamOpen(listener, signal),
  );
}
