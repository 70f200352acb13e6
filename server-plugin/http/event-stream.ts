import type { Response } from 'express';
import { type EventName, eventFrame, HEARTBEAT_MS } from '../../shared/contract/events';
import type { EventBus } from '../accounts/event-bus';

/** A reader that falls this far behind is disconnected. It catches up when it reconnects. */
const MAX_UNSENT_BYTES = 8 * 1024 * 1024;

/** Sends an account's events as server-sent events, until `signal` aborts. */
export function streamEvents(events: EventBus, response: Response, signal: AbortSignal): void {
  if (signal.aborted) return;
  response.writeHead(200, {
    'Content-Type': 'text/event-stream; charset=utf-8',
    // These two keep SillyTavern's compression, and an nginx in front of it, from buffering events.
    'Cache-Control': 'no-store, no-transform',
    'X-Accel-Buffering': 'no',
  });

  function send(name: EventName, payload: unknown): void {
    if (response.writableLength > MAX_UNSENT_BYTES) response.destroy();
    else if (!response.writableEnded) response.write(eventFrame(name, payload));
  }

  const stopListening = events.listen({ onEvent: send, onClose: () => response.end() });
  const heartbeat = setInterval(() => send('heartbeat', {}), HEARTBEAT_MS).unref();
  signal.addEventListener('abort', () => {
    clearInterval(heartbeat);
    stopListening();
  });
  send('heartbeat', {});
}
