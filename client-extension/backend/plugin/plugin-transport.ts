import { accountHandle } from '../../host/account';
import type { StreamListener, Transport } from '../transport';
import { keepEventStreamOpen } from './event-stream';
import { request, routeUrl } from './request';
import { SharedStream } from './shared-stream';
import { watchPluginStatus } from './status';

/** Reaches the core in the server plugin, over HTTP and server-sent events. */
export function pluginTransport(lifetime: AbortSignal): Transport {
  return { ...watchPluginStatus(lifetime), request, url: routeUrl, listen };
}

function listen(listener: StreamListener, signal: AbortSignal): void {
  // One channel per account: a tab left open on one must not relay its events to a tab that signed in to another.
  accountHandle().then(
    (account) =>
      signal.aborted || new SharedStream(`roleforge-events:${account}`, keepEventStreamOpen, listener, signal),
    () => keepEventStreamOpen(listener, signal),
  );
}
