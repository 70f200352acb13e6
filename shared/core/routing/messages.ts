// What passes between a home and the core. It is plain data, so that it can be posted to a worker.
import type { ByteStream } from '../ports/bytes';

export interface CoreRequest {
  /** In upper case. */
  readonly method: string;
  /** Below `ROUTE_PREFIX`, percent-encoded, without the query. */
  readonly path: string;
  readonly query?: Readonly<Record<string, unknown>>;
  readonly body?: RequestBody;
}

export type RequestBody = {
  /** In bytes, if the sender stated it. A body past the limit is then refused before any of it is read. */
  readonly size?: number;
} & (
  | { readonly kind: 'json'; readonly value: unknown }
  /** JSON in UTF-8, which the core parses. */
  | { readonly kind: 'json-text'; readonly content: ByteStream }
  | { readonly kind: 'file'; readonly content: Uint8Array | ByteStream }
  /** An HTML form's fields, which no route accepts. */
  | { readonly kind: 'form' }
);

export type CoreResponse = {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
} & (
  | { readonly kind: 'json'; readonly body: string | Uint8Array }
  /** The body is a `RefusalBody` as JSON. The request's own body may not have been read to its end. */
  | { readonly kind: 'error'; readonly body: string }
  | { readonly kind: 'file'; readonly body: Uint8Array | ByteStream }
);
