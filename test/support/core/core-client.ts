import type { Core } from '../../../shared/core/core';
import type { RequestBody } from '../../../shared/core/routing/messages';
import { routeCaller } from '../route-caller';

function toRequestBody(body: unknown): RequestBody | undefined {
  if (body === undefined) return undefined;
  if (body instanceof Uint8Array) return { kind: 'file', content: body };
  return { kind: 'json', value: JSON.parse(JSON.stringify(body)) };
}

/** The `send` and `call` of `startPlugin`, straight to a core. */
export function coreClient(core: Core, signal = new AbortController().signal) {
  /** Messages are cloned, as they would be on their way to a worker. */
  async function send(method: string, url: string, body?: unknown): Promise<Response> {
    const [path = '', search] = url.split('?');
    const query = Object.fromEntries(new URLSearchParams(search));
    const request = structuredClone({ method, path, query, body: toRequestBody(body) });
    const response = await core.handle(request, signal);
    const received = response.body instanceof ReadableStream ? response : structuredClone(response);
    return new Response(received.body as BodyInit, received);
  }
  return { send, call: routeCaller(send) };
}
