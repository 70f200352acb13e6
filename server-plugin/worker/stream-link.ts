import { noop } from 'lodash-es';
import type { ByteStream } from '../../shared/core/ports/bytes';
import type { StreamLinkMessage } from './messages';

type Post = (message: StreamLinkMessage, transfer?: ArrayBuffer[]) => void;

/** One end of the streams between SillyTavern and a worker. A chunk is sent only when it is asked for. */
export class StreamLink {
  readonly #post: Post;
  readonly #sending = new Map<number, ReadableStreamDefaultReader<Uint8Array>>();
  readonly #receiving = new Map<number, ReadableStreamDefaultController<Uint8Array>>();

  constructor(post: Post) {
    this.#post = post;
  }

  get isIdle(): boolean {
    return this.#sending.size + this.#receiving.size === 0;
  }

  send(id: number, stream: ByteStream): void {
    this.#sending.set(id, stream.getReader());
  }

  receive(id: number): ByteStream {
    const source: UnderlyingDefaultSource<Uint8Array> = {
      start: (controller) => void this.#receiving.set(id, controller),
      pull: () => this.#post({ type: 'pull', id }),
      cancel: () => {
        this.#receiving.delete(id);
        this.#post({ type: 'stop', id });
      },
    };
    return new ReadableStream(source, { highWaterMark: 0 });
  }

  stopSending(id: number): void {
    this.#sending.get(id)?.cancel().catch(noop);
    this.#sending.delete(id);
  }

  /** Fails the stream's reader, if it has not reached the end. */
  stopReceiving(id: number): void {
    this.#receiving.get(id)?.error(new Error('The stream broke off.'));
    this.#receiving.delete(id);
  }

  /** Call when the other end has gone. */
  close(): void {
    for (const id of this.#sending.keys()) this.stopSending(id);
    for (const id of this.#receiving.keys()) this.stopReceiving(id);
  }

  onMessage(message: StreamLinkMessage): void {
    const { type, id } = message;
    if (type === 'pull') void this.#sendNext(id);
    else if (type === 'stop') this.stopSending(id);
    else if (type === 'chunk') this.#receiving.get(id)?.enqueue(message.chunk);
    else if (type === 'broken') this.stopReceiving(id);
    else {
      this.#receiving.get(id)?.close();
      this.#receiving.delete(id);
    }
  }

  async #sendNext(id: number): Promise<void> {
    const next = await this.#sending.get(id)?.read().catch(noop);
    if (next && !next.done) {
      // A copy, because a chunk is often a view of a buffer that Node still uses.
      const chunk = new Uint8Array(next.value);
      this.#post({ type: 'chunk', id, chunk }, [chunk.buffer]);
    } else if (this.#sending.delete(id)) this.#post({ type: next ? 'end' : 'broken', id });
  }
}
