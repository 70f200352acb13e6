import { eventFrame, HEARTBEAT_MS } from '../../../shared/contract/events';
import type { Transport } from '../transport';

/** `GET /events` as the plugin serves it, for a caller of `RoleForge.request`. It ends when its reader cancels. */
export function eventResponse(listen: Transport['listen']): Response {
  const reading = new AbortController();
  const encoder = new TextEncoder();
  const body = new ReadableStream({
    start(stream) {
      const send = (name: string, payload: unknown) => stream.enqueue(encoder.encode(eventFrame(name, payload)));
      listen((message) => message.kind === 'event' && send(message.name, message.payload), reading.signal);
      const heartbeat = setInterval(() => send('heartbeat', {}), HEARTBEAT_MS);
      reading.signal.addEventListener('abort', () => clearInterval(heartbeat));
      send('heartbeat', {});
    },
    cancel: () => reading.abort(),
  });
  return new Response(body, { headers: { 'Content-Type': 'text/event-stream; charset=utf-8' } });
}
