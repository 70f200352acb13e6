import { EVENTS_PATH, HEARTBEAT_MS } from '../../../shared/contract/events';
import { ROUTE_PREFIX } from '../../../shared/contract/route';
import { retryDelay } from '../retry';

/** What a stream tells: one of the plugin's events, or that it has opened or broken. */
export type StreamMessage =
  { readonly kind: 'event'; readonly name: string; readonly payload: unknown } | { readonly kind: 'opened' | 'lost' };

const SILENCE_MS = 2.5 * HEARTBEAT_MS;

/** Keeps the plugin's stream of events open until the signal aborts. */
export function keepEventStreamOpen(tell: (tiding: StreamMessage) => void, signal: AbortSignal): void {
  const connect = async (failures: number) => {
    if (signal.aborted) return;
    const opened = await readStream(tell, signal);
    if (signal.aborted) return;
    tell({ kind: 'lost' });
    const inARow = opened ? 1 : failures + 1;
    setTimeout(() => connect(inARow), retryDelay(inARow));
  };
  void connect(0);
}

/** Resolves when the stream ends, to whether it had opened. `EventSource` would need each event's name beforehand. */
async function readStream(tell: (tiding: StreamMessage) => void, signal: AbortSignal): Promise<boolean> {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  signal.addEventListener('abort', hangUp);
  let watchdog = setTimeout(hangUp, SILENCE_MS);
  let opened = false;
  try {
    const response = await fetch(ROUTE_PREFIX + EVENTS_PATH, { signal: connection.signal, cache: 'no-store' });
    for await (const event of eventsOf(response)) {
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, SILENCE_MS);
      if (!opened) tell({ kind: 'opened' });
      opened = true;
      if (event.name !== 'heartbeat') tell({ kind: 'event', ...event });
    }
  } catch {
    // However it broke, the remedy is to connect again.
  }
  clearTimeout(watchdog);
  signal.removeEventListener('abort', hangUp);
  hangUp();
  return opened;
}

async function* eventsOf(response: Response): AsyncGenerator<{ name: string; payload: unknown }> {
  if (!response.ok || !response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const blocks = (unfinished + piece.value).split('\n\n');
    unfinished = blocks.pop() ?? '';
    for (const block of blocks) {
      const [name, data] = [field(block, 'event'), field(block, 'data')];
      if (name && data) yield { name, payload: JSON.parse(data) };
    }
  }
}

function field(block: string, name: string): string | undefined {
  const line = block.split('\n').find((candidate) => candidate.startsWith(`${name}:`));
  return line?.slice(name.length + 1).trim();
}
