// A backup is a gzipped tar of `lorebooks.db` and `files/`, so that it can be streamed and opened without RoleForge.
import { createTarDecoder, createTarPacker } from 'modern-tar';
import { BACKUP_EXTENSION } from '../../contract/subjects/backup-routes';
import { Refusal } from '../../errors/refusal';
import { DiskFault } from '../db/faults';
import { type ByteStream, chunksOf, streamOf } from '../ports/bytes';
import type { CoreContext } from '../ports/context';
import {
  type Gzip,
  GzipError,
  type LibraryCopy,
  type Ports,
  type StagedLibrary,
  type StreamedFile,
} from '../ports/ports';
import { isUploadName } from '../ports/uploads';

const DATABASE_PATH = 'lorebooks.db';
const UPLOADS_FOLDER = 'files/';
/** An upper bound on the headers and padding that tar adds to one file. */
const TAR_BYTES_PER_FILE = 4096;
/** How far an archive may run past its files. This covers its closing padding and what the decoder reads ahead. */
const MAX_SURPLUS_BYTES = 16 * 1024 * 1024;

const PROBLEMS: Record<GzipError['problem'], string> = {
  'not-gzip': `The file is not a RoleForge backup, whose name ends in ${BACKUP_EXTENSION}.`,
  'cut-off': 'The backup is empty or cut off.',
  damaged: 'The backup is damaged: it does not match its checksum.',
};

/** A generator, so that no file is opened for a download that is cancelled before its first read. */
async function* packTar(
  context: CoreContext,
  database: StreamedFile,
  uploads: readonly string[],
): AsyncGenerator<Uint8Array> {
  const { readable, controller: tar } = createTarPacker();
  const add = (name: string, file: StreamedFile) => file.stream().pipeTo(tar.add({ name, size: file.size }));

  async function addAll(): Promise<void> {
    await add(DATABASE_PATH, database);
    for (const name of uploads) {
      const file = await context.uploads.open(name);
      // A missing upload is left out, so that the rest can still be saved.
      if (file) await add(UPLOADS_FOLDER + name, file);
    }
    tar.finalize();
  }

  addAll().catch((error) => tar.error(error));
  yield* chunksOf(readable);
}

/** A snapshot stays as it is however long the download takes. A backup matters most when the disk has no room for one. */
async function copyLibrary({ snapshots }: Ports): Promise<LibraryCopy> {
  try {
    return await snapshots.open(snapshots.take('automatic'));
  } catch (error) {
    if (error instanceof DiskFault && snapshots.openUnsaved) return snapshots.openUnsaved();
    throw error;
  }
}

export async function packBackup(context: CoreContext): Promise<ByteStream> {
  const { database, uploads } = await copyLibrary(context.ports);
  return context.ports.gzip.compress(streamOf(packTar(context, database, uploads)));
}

/** Without a `GzipError` as its cause, the file was valid gzip but did not hold a backup. */
function unreadable(cause?: unknown): Refusal {
  const problem = PROBLEMS[cause instanceof GzipError ? cause.problem : 'not-gzip'];
  return new Refusal('unreadable', `${problem} Nothing was changed.`);
}

/** Turns an error in reading the archive into a refusal. An error in storing what was read stays what it is. */
async function* readOrRefuse<Chunk>(stream: ReadableStream<Chunk>): AsyncGenerator<Chunk> {
  try {
    yield* chunksOf(stream);
  } catch (error) {
    throw unreadable(error);
  }
}

/** The tar decoder skips any amount of padding, and a small gzip file can unpack to gigabytes of it. */
async function* limitedTo(maxBytes: () => number, stream: ByteStream): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of chunksOf(stream)) {
    size += chunk.length;
    if (size > maxBytes()) throw unreadable();
    yield chunk;
  }
}

/** Reads the upload to its end, so that gzip's checksum has been checked when this resolves. */
export async function unpackBackup(gzip: Gzip, upload: ByteStream, into: StagedLibrary): Promise<void> {
  let maxBytes = MAX_SURPLUS_BYTES;
  const tar = streamOf(limitedTo(() => maxBytes, gzip.decompress(upload)));
  const archive = tar.pipeThrough(createTarDecoder({ strict: true }));
  let databaseSize = 0;
  for await (const { header, body } of readOrRefuse(archive)) {
    const { name, size } = header;
    maxBytes += size + TAR_BYTES_PER_FILE;
    const file = { size, stream: () => streamOf(readOrRefuse(body)) };
    const uploadName = name.startsWith(UPLOADS_FOLDER) ? name.slice(UPLOADS_FOLDER.length) : '';
    if (name === DATABASE_PATH) {
      databaseSize = size;
      await into.addDatabase(file);
    } else if (isUploadName(uploadName)) await into.addUpload(uploadName, file);
    else if (name !== UPLOADS_FOLDER || size > 0) throw unreadable();
  }
  if (databaseSize === 0) throw unreadable();
}
