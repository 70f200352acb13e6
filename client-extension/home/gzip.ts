import { type ByteStream, chunksOf, readBytes, streamOf } from '../../shared/core/ports/bytes';
import { type Gzip, GzipError } from '../../shared/core/ports/ports';
import { errorMessage } from '../../shared/errors/error-message';

const MAGIC = [0x1f, 0x8b];
const TRAILER_BYTES = 8;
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
  if (bytes.length < TRAILER_BYTES) return undefined;
  try {
    const content = await readBytes(browserGzip.decompress(streamOf(eachOf([bytes]))));
    // A stream that is cut off never reaches its checksum, and not every browser fails for that.
    return trailerOf(bytes).size === content.length ? content : undefined;
  } catch (error) {
    if (error instanceof GzipError) return undefined;
    throw error;
  }
}

/** The CRC-32 and the size of the content, with which a gzip file ends. */
export function trailerOf(packed: Uint8Array): { checksum: number; size: number } {
  const trailer = new DataView(packed.buffer, packed.byteOffset + packed.length - TRAILER_BYTES);
  return { checksum: trailer.getUint32(0, true), size: trailer.getUint32(4, true) };
}
