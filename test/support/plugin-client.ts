import { EVENTS_PATH } from '../../shared/contract/events';
import { BYTES, type Input, type Output, ROUTE_PREFIX, type Route } from '../../shared/contract/route';
import { Refusal } from '../../shared/errors/refusal';

export const ACCOUNT_HEADER = 'x-test-account';

type Parts = { params?: Record<string, unknown>; query?: Record<string, unknown>; body?: unknown };

function pathOf(route: Route, { params = {}, query = {} }: Parts): string {
  const stated = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
  const path = route.path.replace(/:(\w+)/g, (_, name) => encodeURIComponent(`${params[name]}`));
  return `${path}?${new URLSearchParams(stated)}`;
}

async function collectEvents(response: Response, heard: { name: string; data: unknown }[]): Promise<void> {
  let pending = '';
  for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    const blocks = (pending + text).split('\n\n');
    pending = blocks.pop() ?? '';
    for (const block of blocks) {
      const [, name = '', data = ''] = /^event: (.*)\ndata: (.*)$/s.exec(block) ?? [];
      if (name !== 'heartbeat') heard.push({ name, data: JSON.parse(data) });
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

  /** A route's answer. A refusal is thrown as the `Refusal` that it was. */
  async function call<R extends Route>(route: R, input: Partial<Input<R>> = {}): Promise<Output<R>> {
    const parts = input as Parts;
    const body = parts.body ?? (route.body && route.body !== BYTES ? {} : undefined);
    const response = await send(route.method, pathOf(route, parts), body);
    if (!response.ok) throw Refusal.fromResponse(response.status, await response.json());
    if (route.output.kind === 'json') return response.json();
    const [, filename = ''] = /filename\*=UTF-8''(.*)/.exec(response.headers.get('content-disposition') ?? '') ?? [];
    const bytes = new Uint8Array(await response.arrayBuffer());
    return {
      filename: decodeURIComponent(filename),
      contentType: response.headers.get('content-type'),
      bytes,
    } as Output<R>;
  }

  /** Opens the event stream. `heard` grows as events other than heartbeats arrive: wait with `expect.poll`. */
  async function listen() {
    const closing = new AbortController();
    const heard: { name: string; data: unknown }[] = [];
    const response = await send('GET', EVENTS_PATH, undefined, { signal: closing.signal });
    // The stream ends in an error when either side hangs up.
    collectEvents(response, heard).catch(() => {});
    return { heard, close: () => closing.abort() };
  }

  return { send, call, listen };
}
