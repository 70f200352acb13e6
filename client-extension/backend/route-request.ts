// Turns a call of a route into a request, and its response into an answer, in the same way for both homes.
import { parse as parseContentDisposition } from 'content-disposition';
import { NO_ANSWER, sessionEnded, unreachable } from '../../shared/contract/no-answer';
import type { RawRequest } from '../../shared/contract/route';
import { BYTES, type Route } from '../../shared/contract/route';
import { msg } from '../../shared/errors/message';
import { Refusal, type RefusalBody } from '../../shared/errors/refusal';
import type { Download } from '../../shared/formats/download';
import type { CallOptions, RequestParts, Transport } from './transport';

/** A route's path and query, below `ROUTE_PREFIX`. */
export function routePath(route: Route, { params = {}, query = {} }: RequestParts): string {
  const path = route.path.replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(String(params[name])));
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return `${path}${search && `?${search}`}`;
}

function rawRequest(route: Route, parts: RequestParts): RawRequest {
  const body = route.body === BYTES ? new Blob([parts.body as BlobPart]) : JSON.stringify(parts.body);
  return { method: route.method, path: routePath(route, parts), body };
}

/** Makes a transport's `request` from its `fetch`. */
export function requestThrough(fetch: Transport['fetch']): Transport['request'] {
  return async (route: Route, parts: RequestParts, options: CallOptions) => {
    try {
      const query = { ...parts.query, jobId: options.jobId };
      const response = await fetch(rawRequest(route, { ...parts, query }), options);
      if (!response.ok) throw await refusalOf(response);
      return await (route.output.kind === 'file' ? downloadOf(response) : response.json());
    } catch (error) {
      if (options.signal?.reason?.name !== 'TimeoutError') options.signal?.throwIfAborted();
      throw error instanceof Refusal ? error : unreachable();
    }
  };
}

/** An error response without the core's JSON body comes from SillyTavern, or from a proxy in front of it. */
export async function refusalOf(response: Response): Promise<Refusal> {
  const { status } = response;
  const body: Partial<RefusalBody> | undefined = await response.json().catch(() => undefined);
  if (typeof body?.error?.message === 'string') return Refusal.fromResponse(status, { error: body.error });
  if (status === 404) {
    const message = msg`The RoleForge server plugin did not answer this: it is not loaded, or needs an update. Type /rf for the steps.`;
    return new Refusal('unavailable', message, { code: NO_ANSWER.noRoute });
  }
  if (status === 401 || status === 403) return sessionEnded();
  if (status === 413) return new Refusal('too-large', msg`The server, or a proxy before it, takes nothing this large.`);
  return status >= 500 ? unreachable() : new Refusal('invalid', msg`SillyTavern refused the request (HTTP ${status}).`);
}

export function filenameOf({ headers }: Response): string {
  return parseContentDisposition(headers.get('Content-Disposition') ?? 'attachment').parameters.filename ?? 'roleforge';
}

async function downloadOf(response: Response): Promise<Download> {
  return {
    filename: filenameOf(response),
    contentType: response.headers.get('Content-Type') ?? 'application/octet-stream',
    bytes: new Uint8Array(await response.arrayBuffer()),
  };
}
