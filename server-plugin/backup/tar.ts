// As much of the ustar format as a backup uses: plain files with short names. Streamed both ways.
const BLOCK = 512;
const NAME = { at: 0, length: 100 };
const SIZE = { at: 124, length: 12 };
const CHECKSUM = { at: 148, length: 8 };
const MAGIC = { at: 257, length: 6 };
const LARGEST_FILE = 8 ** 11 - 1;
/** Writers pad an archive with empty blocks, but never this many. */
const LONGEST_PADDING = 1024 * 1024;

export interface TarFile {
  readonly name: string;
  readonly size: number;
  /** When reading, take all of it before asking for the next file. */
  readonly content: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

export class NotTar extends Error {}

const paddingAfter = (size: number) => (BLOCK - (size % BLOCK)) % BLOCK;
const octal = (value: number, digits: number) => value.toString(8).padStart(digits, '0');

function headerFor({ name, size }: TarFile): Buffer {
  if (size > LARGEST_FILE) throw new Error(`${name} is too large for a tar archive.`);
  const header = Buffer.alloc(BLOCK);
  const [mode, owner, group, time] = [octal(0o644, 7), octal(0, 7), octal(0, 7), Math.floor(Date.now() / 1000)];
  const blankChecksum = ' '.repeat(CHECKSUM.length);
  header.write(name, NAME.at);
  header.write([mode, owner, group, octal(size, 11), octal(time, 11), `${blankChecksum}0`].join('\0'), NAME.length);
  header.write('ustar\x0000', MAGIC.at);
  const checksum = header.reduce((sum, byte) => sum + byte, 0);
  header.write(`${octal(checksum, 6)}\0`, CHECKSUM.at);
  return header;
}

export async function* writeTar(files: Iterable<TarFile>): AsyncGenerator<Uint8Array> {
  for (const file of files) {
    yield headerFor(file);
    yield* file.content;
    yield new Uint8Array(paddingAfter(file.size));
  }
  yield new Uint8Array(2 * BLOCK);
}

/** Hands a stream out in runs of a given length. */
class Runs {
  readonly #chunks: AsyncIterator<Buffer>;
  #rest: Buffer = Buffer.alloc(0);

  constructor(source: AsyncIterable<Buffer>) {
    this.#chunks = source[Symbol.asyncIterator]();
  }

  /** Shorter than asked only where the stream ends. */
  async *stream(length: number): AsyncGenerator<Buffer> {
    for (let wanted = length; wanted > 0; ) {
      if (this.#rest.length === 0) {
        const next = await this.#chunks.next();
        if (next.done) return;
        this.#rest = next.value;
      }
      const piece = this.#rest.subarray(0, wanted);
      this.#rest = this.#rest.subarray(piece.length);
      wanted -= piece.length;
      yield piece;
    }
  }

  async read(length: number): Promise<Buffer> {
    const pieces: Buffer[] = [];
    for await (const piece of this.stream(length)) pieces.push(piece);
    return Buffer.concat(pieces);
  }
}

/** Reads its source to the very end, so that a checksum wrapped around it gets checked. */
export async function* readTar(source: AsyncIterable<Buffer>): AsyncGenerator<TarFile> {
  const runs = new Runs(source);
  for (;;) {
    const header = await runs.read(BLOCK);
    if (header.length < BLOCK) throw new NotTar();
    if (header.every((byte) => byte === 0)) break;
    const field = ({ at, length }: typeof NAME) => header.toString('latin1', at, at + length).replace(/\0.*/s, '');
    if (!field(MAGIC).startsWith('ustar') || !/^[0-7]+ ?$/.test(field(SIZE))) throw new NotTar();
    const size = Number.parseInt(field(SIZE), 8);
    yield { name: field(NAME), size, content: runs.stream(size) };
    await runs.read(paddingAfter(size));
  }
  if ((await runs.read(LONGEST_PADDING)).length === LONGEST_PADDING) throw new NotTar();
}
