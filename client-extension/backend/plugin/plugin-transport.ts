import { ROUTE_PREFIX } from '../../../shared/contract/route';
import { accountHandle } from '../../host/account';
import { routePath } from '../route-request';
import type { StreamListener, Transport } from '../transport';
import { keepEventStreamOpen } from './event-stream';
import { fetchFromPlugin, request } from './request';
import { shareStream } from './shared-stream';
import { watchPluginStatus } from './status';

/** Reaches the core in the server plugin, over HTTP and server-sent events. */
export function pluginTransport(lifetime: AbortSignal): Transport {
  return {
    ...watchPluginStatus(lifetime),
    request,
    fetch: fetchFromPlugin,
    url: (route, parts) => ROUTE_PREFIX + routePath(route, parts),
    listen,
  };
}

function listen(listener: StreamListener, signal: AbortSignal): void {
  // One channel per account: a tab left open on one must not relay its events to a tab that signed in to another.
  accountHandle().then(
    (account) => signal.aborted || shareStream(`roleforge-events:${account}`, keepEventStreamOpen, listener, signal),
    () => keepEventStreamOpen(listener, signal),
  );
}
