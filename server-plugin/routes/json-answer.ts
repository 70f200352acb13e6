import { promisify } from 'node:util';
import zlib from 'node:zlib';
import type { Response } from 'express';

type Json = string | Buffer;

const LARGE = 256 * 1024;
const FASTEST = {
  br: (json: Json) => promisify(zlib.brotliCompress)(json, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 0 } }),
  gzip: (json: Json) => promisify(zlib.gzip)(json, { level: 1 }),
};

/** Sends JSON text. SillyTavern would compress a large book several times as slowly, to make it barely smaller. */
export async function sendJson(response: Response, json: Json): Promise<void> {
  const encoding = json.length > LARGE && (['br', 'gzip'] as const).find((name) => response.req.acceptsEncodings(name));
  const body = encoding ? await FASTEST[encoding](json) : json;
  if (encoding) response.vary('Accept-Encoding').setHeader('Content-Encoding', encoding);
  // Not `json()`, which would hash a whole book for an ETag that is never used.
  response.type('json').end(body);
}
