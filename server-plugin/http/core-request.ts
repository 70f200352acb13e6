import type { Request } from 'express';
import { UNPARSED_JSON } from '../../shared/contract/jobs';
import { streamOf } from '../../shared/core/ports/bytes';
import type { CoreRequest, RequestBody } from '../../shared/core/routing/messages';
import { LIMITS } from '../../shared/errors/limits';
import { jsonInPieces } from './json-in-pieces';

/** If the core stops reading early, the rest is discarded. Otherwise the sender would see a broken pipe, not the refusal. */
async function* readUpload(request: Request): AsyncGenerator<Uint8Array> {
  try {
    yield* request.iterator({ destroyOnReturn: false });
  } finally {
    request.resume();
  }
}

function bodyOf(request: Request): RequestBody | undefined {
  const isJson = request.is('json');
  // `is` gives null for a request that has no body.
  if (isJson === null) return undefined;
  const length = request.headers['content-length'];
  const size = length === undefined ? undefined : Number(length);
  // SillyTavern's body parsers have already consumed JSON and forms.
  if (isJson) return { kind: 'json-text', content: streamOf(jsonInPieces(request.body ?? {}, LIMITS.jsonDepth)), size };
  if (request.is(['urlencoded', 'multipart'])) return { kind: 'form', size };
  return { kind: request.is(UNPARSED_JSON) ? 'json-text' : 'file', content: streamOf(readUpload(request)), size };
}

export function toCoreRequest(request: Request): CoreRequest {
  return { method: request.method, path: request.path, query: request.query, body: bodyOf(request) };
}
