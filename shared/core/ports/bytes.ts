import { concatBytes } from '../../formats/containers/concat-bytes';

export type ByteStream = ReadableStream<Uint8Array>;

/** A stream's chunks. Stopping early cancels the stream. Safari cannot iterate over a stream directly. */
export async function* chunksOf<Chunk>(stream: ReadableStream<Chunk>): AsyncGenerator<Chunk> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    // Not awaited, since the source may be waiting for a slow sender. It rejects only with an error already thrown.
    reader.cancel().catch(() => {});
  }
}

/** A stream that takes a chunk only when one is read. `ReadableStream.from` is missing in most browsers. */
export function streamOf(chunks: AsyncIterable<Uint8Array>): ByteStream {
  const iterator = chunks[Symbol.asyncIterator]();
  return new ReadableStream(
    {
      async pull(controller) {
        const next = await iterator.next();
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      },
      cancel: async () => void (await iterator.return?.()),
    },
    { highWaterMark: 0 },
  );
}

export function asStream(content: Uint8Array | ByteStream): ByteStream {
  return content instanceof ReadableStream ? content : new Blob([content as BlobPart]).stream();
}

/** Reads a whole stream. `checkSize` receives the running total, and may throw to stop early. */
export async function readBytes(stream: ByteStream, checkSize?: (size: number) => void): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunksOf(stream)) {
    size += chunk.length;
    checkSize?.(size);
    chunks.push(chunk);
  }
  return concatBytes(chunks);
}
