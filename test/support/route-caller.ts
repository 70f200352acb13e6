import { BYTES, type Input, type Output, type Route } from '../../shared/contract/route';
import { Refusal } from '../../shared/errors/refusal';

/** Makes any request. A `Uint8Array` goes as a file, and any other body as JSON. */
type Send = (method: string, path: string, body?: unknown) => Promise<Response>;

type Parts = { params?: Record<string, unknown>; query?: Record<string, unknown>; body?: unknown };

function pathOf(route: Route, { params = {}, query = {} }: Parts): string {
  const stated = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
  const path = route.path.replace(/:(\w+)/g, (_, name) => encodeURIComponent(`${params[name]}`));
  return `${path}?${new URLSearchParams(stated)}`;
}

/** The `call` of a test client, the same whichever home `send` reaches. */
export function routeCaller(send: Send) {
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
  return call;
}
