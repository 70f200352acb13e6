import { type ByteStream, chunksOf, readBytes, streamOf } from '../../shared/core/ports/bytes';
import { type Gzip, GzipError } from '../../shared/core/ports/ports';
import { errorMessage } from '../../shared/errors/error-message';

const MAGIC = [0x1f, 0x8b];
/** A browser unpacks each chunk at once, and a chunk can grow a thousandfold. */
const STEP_BYTES = 64 * 1024;
/** How Chromium, Safari, Firefox and Node word an early end. They share no error code. */
const CUT_OFF = /truncated|incomplete|unexpected end|ended/i;

type Transform = ReadableWritablePair<Uint8Array, Uint8Array>;

async function* inSteps(input: ByteStream): AsyncGenerator<Uint8Array> {
  let seen = 0;
  for await (const chunk of chunksOf(input)) {
    if (MAGIC.slice(seen, seen + chunk.length).some((byte, at) => chunk[at] !== byte)) throw new GzipError('not-gzip');
    seen += chunk.length;
    for (let at = 0; at < chunk.length; at += STEP_BYTES) yield chunk.subarray(at, at + STEP_BYTES);
  }
  if (seen === 0) throw new GzipError('cut-off');
}

async function* decompress(input: ByteStream): AsyncGenerator<Uint8Array> {
  try {
    yield* chunksOf(streamOf(inSteps(input)).pipeThrough(new DecompressionStream('gzip') as Transform));
  } catch (error) {
    if (error instanceof GzipError) throw error;
    throw new GzipError(CUT_OFF.test(errorMessage(error)) ? 'cut-off' : 'damaged');
  }
}

export const browserGzip: Gzip = {
  compress: (input) => input.pipeThrough(new CompressionStream('gzip') as Transform),
  decompress: (input) => streamOf(decompress(input)),
};

export async function* eachOf(chunks: Iterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  yield* chunks;
}

export const gzip = (bytes: Uint8Array): Promise<Uint8Array> =>
  readBytes(browserGzip.compress(streamOf(eachOf([bytes]))));

/** `undefined` unless the bytes are whole and match their checksum. */
export async function gunzip(bytes: Uint8Array): Promise<Uint8Array | undefined> {
  try {
    return await readBytes(browserGzip.decompress(streamOf(eachOf([bytes]))));
  } catch (error) {
    if (error instanceof GzipError) return undefined;
    throw error;
  }
}

/** The CRC-32 of the content, from the end of a gzip file. */
export function checksumOf(packed: Uint8Array): number {
  return new DataView(packed.buffer, packed.byteOffset).getUint32(packed.length - 8, true);
}
