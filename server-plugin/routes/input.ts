import type { Request } from 'express';
import { omitBy } from 'lodash-es';
import type * as z from 'zod';
import { BYTES, type Parsed, type Route } from '../../shared/contract/route';
import { tooManyBytes } from '../../shared/errors/limit-refusals';
import { LIMITS } from '../../shared/errors/limits';
import { Refusal } from '../../shared/errors/refusal';

const ISSUES_NAMED = 3;
/** Otherwise a long list of the wrong things makes an issue for each, until the server's memory runs out. */
const STOP_EARLY: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };

function describeIssue({ path, message }: z.core.$ZodIssue, part: string): string {
  const field = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`)).join('');
  return `${field.replace(/^\./, '') || part}: ${message.replace(/^Invalid input: /, '')}`;
}

function parse(schema: z.ZodType, value: unknown, part: string): unknown {
  const result = schema.safeParse(value, STOP_EARLY);
  if (result.success) return result.data;
  const named = result.error.issues.slice(0, ISSUES_NAMED).map((issue) => describeIssue(issue, part));
  throw new Refusal('invalid', `${named.join('; ')}.`);
}

function nestsDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => nestsDeeperThan(levels - 1, inner));
}

function refuseIfTooLarge(bytes: number): void {
  if (bytes > LIMITS.fileBytes) throw tooManyBytes('The upload');
}

/** A file as it arrives. Stopping early leaves the connection open for the refusal. */
export function uploadOf(request: Request): AsyncIterable<Buffer> {
  // SillyTavern has already consumed a body of these types.
  if (request.is(['json', 'urlencoded', 'multipart'])) {
    throw new Refusal('invalid', 'Send the file itself as the body, with Content-Type: application/octet-stream.');
  }
  return request.iterator({ destroyOnReturn: false });
}

async function readFile(request: Request): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of uploadOf(request)) {
    size += chunk.length;
    refuseIfTooLarge(size);
    chunks.push(chunk);
  }
  // Not a Buffer: a small one is a view of a shared pool, and its `slice` does not copy.
  return new Uint8Array(Buffer.concat(chunks));
}

function readJson(schema: z.ZodType, request: Request): unknown {
  // Any other type reaches us as an empty object, which would pass for a change of nothing.
  if (request.is('json') === false && request.headers['content-length'] !== '0') {
    throw new Refusal('invalid', 'Send the body as JSON, with Content-Type: application/json.');
  }
  if (nestsDeeperThan(LIMITS.jsonDepth, request.body)) {
    throw new Refusal('too-large', `The body is nested deeper than the limit of ${LIMITS.jsonDepth} levels.`);
  }
  return parse(schema, request.body ?? {}, 'body');
}

/** The parts of a request that its route names, or a refusal that names the field at fault. */
export async function readInput<R extends Route>(route: R, request: Request): Promise<Parsed<R>> {
  const params = route.params && parse(route.params, request.params, 'path');
  // A caller that fills in a template sends `?format=` where it has no value.
  const stated = omitBy(request.query, (value) => value === '');
  const query = route.query && parse(route.query, stated, 'query');
  refuseIfTooLarge(Number(request.headers['content-length'] ?? 0));
  const body = route.body === BYTES ? await readFile(request) : route.body && readJson(route.body, request);
  return { params, query, body } as unknown as Parsed<R>;
}
