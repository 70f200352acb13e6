import { LeaderElection } from '../leader-election';
import type { StreamListener, StreamMessage } from '../transport';

/** A tab left open across an update still speaks these names, so they stay. */
interface Relayed {
  readonly kind: 'tiding';
  readonly tiding: StreamMessage;
}

/** How long a tab waits for the leader to answer before it takes over. */
export const LEADER_TIMEOUT_MS = 400;

type OpenStream = (listener: StreamListener, signal: AbortSignal) => void;

/**
 * Shares one event stream between all the tabs of a browser, which allows only six connections to a server. The leading
 * tab holds the stream and relays its messages. The listener also gets `opened` when the leader changes, since events
 * may have been missed meanwhile.
 */
export function shareStream(name: string, openStream: OpenStream, listener: StreamListener, signal: AbortSignal): void {
  const channel = new BroadcastChannel(name);
  const relay: StreamListener = (message) => {
    channel.postMessage({ kind: 'tiding', tiding: message } satisfies Relayed);
    listener(message);
  };
  const election = new LeaderElection(
    channel,
    {
      timeoutMs: { vacant: LEADER_TIMEOUT_MS, held: LEADER_TIMEOUT_MS },
      onLead: (term) => openStream(relay, term),
      onFollow: () => listener({ kind: 'opened' }),
    },
    signal,
  );
  channel.addEventListener('message', ({ data }: MessageEvent<Relayed>) => {
    if (data.kind === 'tiding' && election.role !== 'leader') listener(data.tiding);
  });
}
