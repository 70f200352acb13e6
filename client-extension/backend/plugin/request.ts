import { UNPARSED_JSON } from '../../../shared/contract/jobs';
import { unreachable } from '../../../shared/contract/no-answer';
import type { RawRequest } from '../../../shared/contract/route';
import { ROUTE_PREFIX } from '../../../shared/contract/route';
import { requestHeaders } from '../../host/requests';
import { requestThrough } from '../route-request';
import type { CallOptions } from '../transport';

const LARGE_JSON_LENGTH = 256 * 1024;

/** `parsesJson`: the plugin is new enough to take a large body past SillyTavern's parser, which would stall the server. */
export function fetchFromPlugin(
  { method, path, body }: RawRequest,
  options: CallOptions,
  parsesJson = false,
): Promise<Response> {
  const { signal, onProgress } = options;
  const headers = { ...requestHeaders(), ...(body instanceof Blob && { 'Content-Type': 'application/octet-stream' }) };
  if (parsesJson && typeof body === 'string' && body.length > LARGE_JSON_LENGTH)
    headers['Content-Type'] = UNPARSED_JSON;
  const init = { method, headers, body, signal };
  const url = ROUTE_PREFIX + path;
  return onProgress ? upload(url, init, onProgress) : fetch(url, { ...init, cache: 'no-store' });
}

/** Calls one of the plugin's routes over HTTP. */
export const request = requestThrough(fetchFromPlugin);

interface UploadInit {
  readonly method: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: RawRequest['body'];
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
