import { parse as parseContentDisposition } from 'content-disposition';
import { BYTES, ROUTE_PREFIX, type Route } from '../../../shared/contract/route';
import { Refusal, type RefusalBody } from '../../../shared/errors/refusal';
import type { Download } from '../../../shared/formats/download';
import { requestHeaders } from '../../host/requests';
import { t } from '../../host/translate';
import { type CallOptions, NO_ANSWER, type RequestParts } from '../transport';

export function routeUrl(route: Route, { params = {}, query = {} }: RequestParts): string {
  const path = route.path.replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(String(params[name])));
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return `${ROUTE_PREFIX}${path}${search && `?${search}`}`;
}

/** Calls one of the plugin's routes over HTTP. `Transport.request` says how it fails. */
export async function request(route: Route, parts: RequestParts, options: CallOptions): Promise<unknown> {
  try {
    const response = await send(route, parts, options);
    if (!response.ok) throw await refusalOf(response);
    return await (route.output.kind === 'file' ? downloadOf(response) : response.json());
  } catch (error) {
    if (options.signal?.reason?.name !== 'TimeoutError') options.signal?.throwIfAborted();
    throw error instanceof Refusal ? error : unreachable();
  }
}

function send(route: Route, parts: RequestParts, { signal, onProgress }: CallOptions): Promise<Response> {
  const isFile = route.body === BYTES;
  const init = {
    method: route.method,
    headers: { ...requestHeaders(), ...(isFile && { 'Content-Type': 'application/octet-stream' }) },
    body: isFile ? (parts.body as Blob) : JSON.stringify(parts.body),
    signal,
  };
  const url = routeUrl(route, parts);
  return onProgress ? upload(url, init, onProgress) : fetch(url, { ...init, cache: 'no-store' });
}

interface UploadInit {
  readonly method: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: Blob | string;
  readonly signal: AbortSignal | undefined;
}

/** Uses XMLHttpRequest, because `fetch` does not report how much it has sent. */
function upload(url: string, init: UploadInit, onProgress: (fraction: number) => void): Promise<Response> {
  return new Promise((resolve, reject) => {
    init.signal?.throwIfAborted();
    const xhr = new XMLHttpRequest();
    const abort = () => xhr.abort();
    xhr.open(init.method, url);
    for (const [name, value] of Object.entries(init.headers)) xhr.setRequestHeader(name, value);
    xhr.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 0);
    xhr.onloadend = () => {
      init.signal?.removeEventListener('abort', abort);
      if (xhr.status === 0) reject(unreachable());
      else resolve(new Response(xhr.responseText, { status: xhr.status }));
    };
    init.signal?.addEventListener('abort', abort);
    xhr.send(init.body);
  });
}

function unreachable(): Refusal {
  const message = t`The RoleForge plugin cannot be reached. Check that SillyTavern is running.`;
  return new Refusal('unavailable', message, { code: NO_ANSWER.unreachable });
}

/** An error response without the plugin's JSON body comes from SillyTavern, or from a proxy in front of it. */
async function refusalOf(response: Response): Promise<Refusal> {
  const { status } = response;
  const body: Partial<RefusalBody> | undefined = await response.json().catch(() => undefined);
  if (typeof body?.error?.message === 'string') return Refusal.fromResponse(status, { error: body.error });
  if (status === 404) {
    const message = t`This needs the RoleForge server plugin, or a newer version of it. Type /rf for the steps.`;
    return new Refusal('unavailable', message, { code: NO_ANSWER.noRoute });
  }
  if (status === 401 || status === 403) {
    const message = t`SillyTavern no longer accepts this page's session. Reload the page.`;
    return new Refusal('unavailable', message, { code: NO_ANSWER.signedOut });
  }
  if (status === 413) return new Refusal('too-large', t`The server, or a proxy before it, takes nothing this large.`);
  return status >= 500 ? unreachable() : new Refusal('invalid', t`SillyTavern refused the request (HTTP ${status}).`);
}

async function downloadOf(response: Response): Promise<Download> {
  const { parameters } = parseContentDisposition(response.headers.get('Content-Disposition') ?? 'attachment');
  return {
    filename: parameters.filename ?? 'roleforge',
    contentType: response.headers.get('Content-Type') ?? 'application/octet-stream',
    bytes: new Uint8Array(await response.arrayBuffer()),
  };
}
