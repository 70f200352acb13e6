import type { RawRequest } from '../../../shared/contract/route';
import type { Core } from '../../../shared/core/core';
import type { CoreRequest, CoreResponse, RequestBody } from '../../../shared/core/routing/messages';
import type { WorkerResponse } from './worker-api';

/** Below this many characters, copying a text to each tab is quicker than making a Blob of it. */
const LARGE_TEXT = 64 * 1024;

function toBody(body: RawRequest['body']): RequestBody | undefined {
  if (body === undefined) return undefined;
  if (body instanceof Blob) return { kind: 'file', content: body.stream(), size: body.size };
  return { kind: 'json', value: JSON.parse(body), size: new TextEncoder().encode(body).length };
}

function toCoreRequest({ method, path, body }: RawRequest): CoreRequest {
  const [pathname = '', ...search] = path.split('?');
  const query = Object.fromEntries(new URLSearchParams(search.join('?')));
  return { method, path: pathname, query, body: toBody(body) };
}

async function toResponse({ status, headers, body }: CoreResponse): Promise<WorkerResponse> {
  const isSmall = typeof body === 'string' && body.length < LARGE_TEXT;
  return { status, headers, body: isSmall ? body : await new Response(body as BodyInit).blob() };
}

/** The page's counterpart of the plugin's HTTP layer. Rejects only if a download breaks off. */
export async function serveRequest(core: Core, request: RawRequest, signal: AbortSignal): Promise<WorkerResponse> {
  return toResponse(await core.handle(toCoreRequest(request), signal));
}
