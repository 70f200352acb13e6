import path from 'node:path';
import { onTestFinished } from 'vitest';
import { startPlugin, temporaryFolder } from '../../support/plugin';
import { installReleasedLibrary } from '../../support/release';

/** Starts the plugin, and gives a client that was written for release 0.1.0: it knows nothing of today's contract. */
export async function startReleasedClient({ withLibrary = true } = {}) {
  const dataRoot = temporaryFolder();
  if (withLibrary) installReleasedLibrary(path.join(dataRoot, 'default-user'));
  const { origin } = await startPlugin({ dataRoot });

  /** `request` is a method and a path, as in `GET /health`. A `Uint8Array` is sent as a file. */
  function send(request: string, body?: unknown, signal?: AbortSignal): Promise<Response> {
    const [method, route] = request.split(' ');
    const isFile = body instanceof Uint8Array;
    return fetch(`${origin}/api/plugins/roleforge${route}`, {
      method,
      signal,
      body: isFile ? new Uint8Array(body) : JSON.stringify(body),
      headers: { 'content-type': isFile ? 'application/octet-stream' : 'application/json' },
    });
  }

  /** The status with the parsed answer. A download's answer is its type, name and content. */
  async function call(request: string, body?: unknown) {
    const response = await send(request, body);
    const { status, headers } = response;
    const disposition = headers.get('content-disposition');
    if (!disposition) return { status, answer: await response.json() };
    const type = headers.get('content-type') ?? '';
    const bytes = Buffer.from(await response.arrayBuffer());
    const text = bytes.toString(type.startsWith('text/') || type.includes('json') ? 'utf8' : 'base64');
    return { status, answer: { type, disposition, content: type.includes('json') ? JSON.parse(text) : text } };
  }

  /** Opens the event stream, and gives a function that lists the events so far. */
  async function listen() {
    const closing = new AbortController();
    onTestFinished(() => closing.abort());
    const { body } = await send('GET /events', undefined, closing.signal);
    const pieces: string[] = [];
    const collector = new WritableStream({ write: (piece) => void pieces.push(piece) });
    // The stream ends in an error when either side hangs up.
    body
      ?.pipeThrough(new TextDecoderStream())
      .pipeTo(collector)
      .catch(() => {});
    return () =>
      [...pieces.join('').matchAll(/^event: ?(.*)\ndata: ?(.*)\n/gm)].map(([, name, data]) => ({
        name,
        data: JSON.parse(data),
      }));
  }

  return { call, listen, database: path.join(dataRoot, 'default-user/roleforge/lorebooks.db') };
}
