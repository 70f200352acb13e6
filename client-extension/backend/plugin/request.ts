import { BYTES, ROUTE_PREFIX, type Route } from '../../../shared/contract/route';
import { Refusal, type RefusalBody } from '../../../shared/errors/refusal';
import type { Download } from '../../../shared/formats/download';
import { requestHeaders } from '../../host/requests';
import { t } from '../../host/translate';

/** The codes of refusals that the plugin did not send. */
export const NO_ANSWER = { unreachable: 'unreachable', noRoute: 'no-route', signedOut: 'signed-out' } as const;

export interface CallOptions {
  readonly signal?: AbortSignal;
  /** How much of the body has been sent, from 0 to 1. */
  readonly onProgress?: (fraction: number) => void;
}

type Values = Readonly<Record<string, unknown>>;

export interface RequestParts {
  readonly params?: Values;
  readonly query?: Values;
  readonly body?: unknown;
}

export function routeUrl(route: Route, { params = {}, query = {} }: RequestParts): string {
  const path = route.path.replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(String(params[name])));
  const stated = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
  const search = new URLSearchParams(stated.map(([name, value]) => [name, String(value)])).toString();
  return `${ROUTE_PREFIX}${path}${search && `?${search}`}`;
}

/** Rejects with a `Refusal`, or with the signal's reason if that was aborted. Running out of time is no answer. */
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
  const address = routeUrl(route, parts);
  return onProgress ? upload(address, init, onProgress) : fetch(address, { ...init, cache: 'no-store' });
}

interface Upload {
  readonly method: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: Blob | string;
  readonly signal: AbortSignal | undefined;
}

/** `fetch` cannot tell how much it has sent. */
function upload(address: string, init: Upload, onProgress: (fraction: number) => void): Promise<Response> {
  return new Promise((resolve, reject) => {
    init.signal?.throwIfAborted();
    const xhr = new XMLHttpRequest();
    const abort = () => xhr.abort();
    xhr.open(init.method, address);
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

/** An answer that is not ours comes from SillyTavern, or from a proxy in front of it. */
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
  const disposition = response.headers.get('Content-Disposition') ?? '';
  const encoded = /filename\*=UTF-8''([^;]+)/i.exec(disposition)?.[1];
  const quoted = /filename="((?:[^"\\]|\\.)*)"/.exec(disposition)?.[1]?.replace(/\\(.)/g, '$1');
  return {
    filename: encoded ? decodeURIComponent(encoded) : (quoted ?? 'roleforge'),
    contentType: response.headers.get('Content-Type') ?? 'application/octet-stream',
    bytes: new Uint8Array(await response.arrayBuffer()),
  };
}
