import { pipeline, type Transform } from 'node:stream';
import { createGunzip, createGzip } from 'node:zlib';
import { type ByteStream, chunksOf, streamOf } from '../../shared/core/ports/bytes';
import { type Gzip, GzipError } from '../../shared/core/ports/ports';

/** Most of a backup is images and audio, which a higher level would not shrink. */
const LEVEL = 3;

function pipeInto(transform: Transform, input: ByteStream): AsyncIterable<Uint8Array> {
  // The callback can ignore errors, because `pipeline` passes each to the reader of `transform`.
  return pipeline(chunksOf(input), transform, () => {});
}

async function* gunzip(input: ByteStream): AsyncGenerator<Uint8Array> {
  try {
    yield* pipeInto(createGunzip(), input);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (message === 'incorrect header check') throw new GzipError('not-gzip');
    if (code === 'Z_BUF_ERROR') throw new GzipError('cut-off');
    throw code?.startsWith('Z_') ? new GzipError('damaged') : error;
  }
}

async function* compress(input: ByteStream): AsyncGenerator<Uint8Array> {
  yield* pipeInto(createGzip({ level: LEVEL }), input);
}

export const zlibGzip: Gzip = {
  compress: (input) => streamOf(compress(input)),
  decompress: (input) => streamOf(gunzip(input)),
};
