import { noop } from 'lodash-es';
import { type ByteStream, streamOf } from '../../shared/core/ports/bytes';

const MAX_KEPT_BYTES = 16 * 2 ** 20;

/** A request's upload, which a new worker can read again from its start, unless much of it has been read. */
export class ReplayableUpload {
  readonly #reader: ReadableStreamDefaultReader<Uint8Array>;
  /** The reads so far. They are promises, so that a chunk which arrives just as a worker dies is kept too. */
  #reads: Promise<ReadableStreamReadResult<Uint8Array>>[] = [];
  #bytesRead = 0;

  constructor(content: ByteStream) {
    this.#reader = content.getReader();
  }

  get canReplay(): boolean {
    return this.#bytesRead <= MAX_KEPT_BYTES;
  }

  fromStart(): ByteStream {
    return streamOf(this.#chunks([...this.#reads]));
  }

  /** Call once the request is answered. */
  discard(): void {
    this.#reads = [];
    this.#reader.cancel().catch(noop);
  }

  async *#chunks(earlier: Promise<ReadableStreamReadResult<Uint8Array>>[]): AsyncGenerator<Uint8Array> {
    for (;;) {
      const next = await (earlier.shift() ?? this.#read());
      if (next.done) return;
      yield next.value;
    }
  }

  #read(): Promise<ReadableStreamReadResult<Uint8Array>> {
    const read = this.#reader.read().then((next) => {
      this.#bytesRead += next.value?.length ?? 0;
      return next;
    });
    if (this.canReplay) this.#reads.push(read);
    else this.#reads = [];
    return read;
  }
}
