import { promisify } from 'node:util';
import zlib from 'node:zlib';
import type { Request, Response } from 'express';

type Json = string | Uint8Array;

const LARGE = 256 * 1024;
const FASTEST = {
  br: (json: Json) => promisify(zlib.brotliCompress)(json, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 0 } }),
  gzip: (json: Json) => promisify(zlib.gzip)(json, { level: 1 }),
};

/** With no network in between, packing and unpacking take longer than the bytes that they save. */
function isOnThisMachine({ hostname, headers }: Request): boolean {
  return ['localhost', '127.0.0.1', '[::1]'].includes(hostname) && headers['x-forwarded-for'] === undefined;
}

function encodingFor(request: Request): keyof typeof FASTEST | undefined {
  if (isOnThisMachine(request)) return undefined;
  return (['br', 'gzip'] as const).find((name) => request.acceptsEncodings(name));
}

/** Sends JSON text. SillyTavern would compress a large book several times as slowly, to make it barely smaller. */
export async function sendJson(response: Response, json: Json): Promise<void> {
  const isLarge = json.length > LARGE;
  const encoding = isLarge && encodingFor(response.req);
  const body = encoding ? await FASTEST[encoding](json) : json;
  if (isLarge) response.setHeader('Cache-Control', 'no-store, no-transform');
  if (encoding) response.vary('Accept-Encoding').setHeader('Content-Encoding', encoding);
  // Not `json()`, which would hash a whole book for an ETag that is never used.
  response.end(body);
}
