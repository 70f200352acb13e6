import type * as z from 'zod/mini';
import type { Download } from '../formats/download';

export const ROUTE_PREFIX = '/api/plugins/roleforge';

/** Marks a body that is a file, sent as `application/octet-stream`. */
export const BYTES = 'bytes';

/** One row of the route table, which types both the core's handler and the extension's call. */
export interface Route<Out = unknown> {
  readonly method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Below `ROUTE_PREFIX`, with `:name` for each of `params`. */
  readonly path: string;
  readonly params?: z.ZodMiniType;
  readonly query?: z.ZodMiniType;
  readonly body?: z.ZodMiniType | typeof BYTES;
  /** The `BYTES` body reaches its handler as a stream, and has no size limit. */
  readonly streamed?: true;
  /** For a route that is not a GET and does not write rows: it stores `nothing`, or copies or replaces the database's `files`. */
  readonly stores?: 'nothing' | 'files';
  /** 200 unless stated. */
  readonly status?: 201;
  readonly output: OutputOf<Out>;
}

/** Whether a route takes a `requestId`, under which it runs at most once. */
export const isWrite = ({ method, stores }: Route): boolean => method !== 'GET' && stores !== 'nothing';

/** A call of a route, as the page sends it to either home. It holds no stream, so it can pass between tabs. */
export interface RawRequest {
  /** In upper case. */
  readonly method: string;
  /** Below `ROUTE_PREFIX`, with its query. */
  readonly path: string;
  /** JSON, or the bytes of a file. */
  readonly body?: string | Blob;
}

interface OutputOf<Out> {
  readonly kind: 'json' | 'file';
  /** Never set: it only carries the type. */
  readonly type?: Out;
}

export const json = <Out>(): OutputOf<Out> => ({ kind: 'json' });
export const file = (): OutputOf<Download> => ({ kind: 'file' });

type Part = 'params' | 'query' | 'body';

export type Output<R extends Route> = R extends Route<infer Out> ? Out : never;

type FileBody<R> = R extends { streamed: true } ? ReadableStream<Uint8Array> : Uint8Array;

/** What a handler receives, once parsed. */
export type Parsed<R extends Route> = {
  readonly [P in Part & keyof R]: R[P] extends z.ZodMiniType ? z.output<R[P]> : FileBody<R>;
};

/** What a caller passes. */
export type Input<R extends Route> = {
  readonly [P in Part & keyof R]: R[P] extends z.ZodMiniType ? z.input<R[P]> : Blob | Uint8Array;
};
