import { get, omitBy } from 'lodash-es';
import * as z from 'zod/mini';
import { requestId as requestIdSchema } from '../../contract/fields';
import { MAX_JOB_ID_LENGTH } from '../../contract/jobs';
import { parse } from '../../contract/parse';
import { BYTES, isWrite, type Route } from '../../contract/route';
import { tooManyBytes } from '../../errors/limit-refusals';
import { LIMITS } from '../../errors/limits';
import { msg } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import { asStream, type ByteStream, readBytes } from '../ports/bytes';
import type { CoreRequest, RequestBody } from './messages';

const JOB_ID = z.optional(z.string().check(z.maxLength(MAX_JOB_ID_LENGTH)));

function nestsDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => nestsDeeperThan(levels - 1, inner));
}

function refuseIfTooLarge(bytes: number): void {
  if (bytes > LIMITS.fileBytes) throw tooManyBytes(msg`The upload`);
}

function fileStream(body: RequestBody | undefined): ByteStream {
  if (body && body.kind !== 'file') {
    throw new Refusal('invalid', msg`Send the file itself as the body, with Content-Type: application/octet-stream.`);
  }
  return asStream(body?.content ?? new Uint8Array());
}

function parseJsonBody(schema: z.ZodMiniType, body: RequestBody | undefined): unknown {
  // Treating another kind of body as `{}` would accept an update and change nothing.
  if (body && body.kind !== 'json' && body.size !== 0) {
    throw new Refusal('invalid', msg`Send the body as JSON, with Content-Type: application/json.`);
  }
  const value = body?.kind === 'json' ? body.value : undefined;
  if (nestsDeeperThan(LIMITS.jsonDepth, value)) {
    throw new Refusal('too-large', msg`The body is nested deeper than the limit of ${LIMITS.jsonDepth} levels.`);
  }
  return parse(schema, value ?? {}, 'body');
}

async function withParsedText(route: Route, body: RequestBody | undefined): Promise<RequestBody | undefined> {
  if (body?.kind !== 'json-text' || route.body === BYTES) return body;
  refuseIfTooLarge(body.size ?? 0);
  const bytes = await readBytes(body.content, refuseIfTooLarge);
  try {
    return { kind: 'json', value: JSON.parse(new TextDecoder().decode(bytes)) };
  } catch {
    throw new Refusal('invalid', msg`The body is not valid JSON.`);
  }
}

async function readBody(route: Route, body: RequestBody | undefined): Promise<unknown> {
  if (route.streamed) return fileStream(body);
  refuseIfTooLarge(body?.size ?? 0);
  if (route.body === BYTES) return readBytes(fileStream(body), refuseIfTooLarge);
  return route.body && parseJsonBody(route.body, body);
}

/** Every write takes an id, in its JSON body or in its query. */
function readRequestId(body: RequestBody | undefined, query: Readonly<Record<string, unknown>>): string | undefined {
  const inBody = body?.kind === 'json' ? get(body.value, 'requestId') : undefined;
  return parse(requestIdSchema, inBody ?? query.requestId, 'requestId') as string | undefined;
}

export interface RouteInput {
  readonly params: unknown;
  readonly query: unknown;
  readonly body: unknown;
  readonly requestId: string | undefined;
  readonly jobId: string | undefined;
}

/** Parses the parts of a request that its route declares. A refusal names the field at fault. */
export async function readInput(
  route: Route,
  request: CoreRequest,
  pathParams: Record<string, string>,
): Promise<RouteInput> {
  const params = route.params && parse(route.params, pathParams, 'path');
  // A caller that fills in a URL template sends `?format=` when it has no value.
  const nonEmpty = omitBy(request.query, (value) => value === '');
  const query = route.query && parse(route.query, nonEmpty, 'query');
  const jobId = parse(JOB_ID, nonEmpty.jobId, 'jobId') as string | undefined;
  const body = await withParsedText(route, request.body);
  const requestId = isWrite(route) ? readRequestId(body, nonEmpty) : undefined;
  return { params, query, requestId, jobId, body: await readBody(route, body) };
}
