import { EVENTS_PATH } from '../../shared/contract/events';
import { ROUTE_PREFIX } from '../../shared/contract/route';
import { routeCaller } from './route-caller';

export const ACCOUNT_HEADER = 'x-test-account';

async function collectEvents(response: Response, received: { name: string; data: unknown }[]): Promise<void> {
  let pending = '';
  for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    const blocks = (pending + text).split('\n\n');
    pending = blocks.pop() ?? '';
    for (const block of blocks) {
      const [, name = '', data = ''] = /^event: (.*)\ndata: (.*)$/s.exec(block) ?? [];
      if (name !== 'heartbeat') received.push({ name, data: JSON.parse(data) });
    }
  }
}

/** Calls the plugin over HTTP as one account. */
export function pluginClient(origin: string, account = 'default-user') {
  /** Any request at all. A `Uint8Array` goes as a file, and any other body as JSON. */
  function send(method: string, path: string, body?: unknown, init: RequestInit = {}): Promise<Response> {
    const isFile = body instanceof Uint8Array || body instanceof Blob;
    const type = isFile ? 'application/octet-stream' : 'application/json';
    return fetch(origin + ROUTE_PREFIX + path, {
      method,
      body: isFile ? (body as BodyInit) : JSON.stringify(body),
      ...init,
      headers: { [ACCOUNT_HEADER]: account, 'content-type': type, ...init.headers },
    });
  }

  /** Opens the event stream. `received` grows as events other than heartbeats arrive: wait with `expect.poll`. */
  async function listen() {
    const closing = new AbortController();
    const received: { name: string; data: unknown }[] = [];
    const response = await send('GET', EVENTS_PATH, undefined, { signal: closing.signal });
    // The stream ends in an error when either side disconnects.
    const ended = collectEvents(response, received).catch(() => {});
    return { received, ended, close: () => closing.abort() };
  }

  return { send, call: routeCaller(send), listen };
}
