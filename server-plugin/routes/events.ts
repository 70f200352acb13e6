import { EVENTS_PATH, type EventName, HEARTBEAT_MS } from '../../shared/contract/events';
import type { Serve } from './serve';

/** A reader this far behind is cut off, and catches up when it reconnects. */
const MOST_UNSENT_BYTES = 8 * 1024 * 1024;

export function serveEvents(serve: Serve): void {
  serve.raw({ method: 'GET', path: EVENTS_PATH }, (_request, response, account, signal) => {
    if (signal.aborted) return;
    response.writeHead(200, {
      'Content-Type': 'text/event-stream; charset=utf-8',
      // These keep SillyTavern's compression, and an nginx in front of it, from holding events back.
      'Cache-Control': 'no-store, no-transform',
      'X-Accel-Buffering': 'no',
    });

    function hear(name: EventName, payload: unknown): void {
      if (response.writableLength > MOST_UNSENT_BYTES) response.destroy();
      else if (!response.writableEnded) response.write(`event: ${name}\ndata: ${JSON.stringify(payload)}\n\n`);
    }

    const stopListening = account.events.listen({ hear, end: () => response.end() });
    const heartbeat = setInterval(() => hear('heartbeat', {}), HEARTBEAT_MS).unref();
    signal.addEventListener('abort', () => {
      clearInterval(heartbeat);
      stopListening();
    });
    hear('heartbeat', {});
  });
}
