import type { Output, Parsed, Route } from '../../contract/route';
import type { routes } from '../../contract/routes';
import type { Download } from '../../formats/download';
import type { ByteStream } from '../ports/bytes';
import type { CoreContext } from '../ports/context';

/** A handler's output that is already JSON in UTF-8, and is sent as it is. */
export class EncodedJson {
  readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }
}

/** A download that may be too large to hold in memory. It must be compressed already. */
export interface StreamedDownload extends Omit<Download, 'bytes'> {
  readonly bytes: ByteStream;
}

type Result<R extends Route> = Output<R> | (Output<R> extends Download ? StreamedDownload : EncodedJson);

/** What a write resolves to if it has to wait before it stores: the storing, which runs in the write's transaction. */
type FinalStep<R extends Route> = () => Result<R>;

type Awaitable<R extends Route> = R extends { method: 'GET' } | { stores: string } ? Result<R> : FinalStep<R>;

/**
 * Answers one route. Throw a `Refusal` to refuse. `signal` aborts when the caller disconnects.
 * A write runs in a transaction, and not at all if its `requestId` has been answered before.
 */
export type Handler<R extends Route> = (
  input: Parsed<R> & { readonly requestId: string | undefined },
  context: CoreContext,
  signal: AbortSignal,
) => Result<R> | Promise<Awaitable<R>>;

export type RouteName = keyof typeof routes;

/** A handler for every route of the table. */
export type Handlers = { readonly [Name in RouteName]: Handler<(typeof routes)[Name]> };
