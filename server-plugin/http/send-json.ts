import { promisify } from 'node:util';
import zlib from 'node:zlib';
import type { Request, Response } from 'express';

type Json = string | Uint8Array;

const LARGE_BYTES = 256 * 1024;
const FAST_COMPRESSORS = {
  br: (json: Json) => promisify(zlib.brotliCompress)(json, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 0 } }),
  gzip: (json: Json) => promisify(zlib.gzip)(json, { level: 1 }),
};

/** Over loopback, compressing and decompressing take longer than sending the extra bytes. */
function isOnThisMachine({ hostname, headers }: Request): boolean {
  return ['localhost', '127.0.0.1', '[::1]'].includes(hostname) && headers['x-forwarded-for'] === undefined;
}

function encodingFor(request: Request): keyof typeof FAST_COMPRESSORS | undefined {
  if (isOnThisMachine(request)) return undefined;
  return (['br', 'gzip'] as const).find((name) => request.acceptsEncodings(name));
}

/** Sends JSON, and compresses a large body itself. SillyTavern's compression is several times slower for little gain. */
export async function sendJson(response: Response, json: Json): Promise<void> {
  const isLarge = json.length > LARGE_BYTES;
  const encoding = isLarge && encodingFor(response.req);
  const body = encoding ? await FAST_COMPRESSORS[encoding](json) : json;
  if (isLarge) response.setHeader('Cache-Control', 'no-store, no-transform');
  if (encoding) response.vary('Accept-Encoding').setHeader('Content-Encoding', encoding);
  // Not `json()`, which would hash a whole book for an ETag that is never used.
  response.end(body);
}
