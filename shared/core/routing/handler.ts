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

/** Answers one route. Throw a `Refusal` to refuse. `signal` aborts when the caller disconnects. */
export type Handler<R extends Route> = (
  input: Parsed<R>,
  context: CoreContext,
  signal: AbortSignal,
) => Result<R> | Promise<Result<R>>;

export type RouteName = keyof typeof routes;

/** A handler for every route of the table. */
export type Handlers = { readonly [Name in RouteName]: Handler<(typeof routes)[Name]> };
