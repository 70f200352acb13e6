// A backup is a gzipped tar of `lorebooks.db` and `files/`, so that it can be streamed and opened without RoleForge.
import { createTarDecoder, createTarPacker } from 'modern-tar';
import { BACKUP_EXTENSION, type Snapshot } from '../../contract/backup-routes';
import { Refusal } from '../../errors/refusal';
import { type ByteStream, chunksOf, streamOf } from '../ports/bytes';
import type { CoreContext } from '../ports/context';
import { type Gzip, GzipError, type StagedLibrary, type StreamedFile } from '../ports/ports';
import { isUploadName } from '../ports/uploads';

const DATABASE_PATH = 'lorebooks.db';
const UPLOADS_FOLDER = 'files/';

const PROBLEMS: Record<GzipError['problem'], string> = {
  'not-gzip': `The file is not a RoleForge backup, whose name ends in ${BACKUP_EXTENSION}.`,
  'cut-off': 'The backup is empty or cut off.',
  damaged: 'The backup is damaged: it does not match its checksum.',
};

/** The backup is made from a snapshot, which stays as it is however long the download takes. */
export async function packBackup(context: CoreContext, snapshot: Snapshot): Promise<ByteStream> {
  const { database, uploads } = await context.ports.snapshots.open(snapshot);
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
  return context.ports.gzip.compress(readable);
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

/** Reads the upload to its end, so that gzip's checksum has been checked when this resolves. */
export async function unpackBackup(gzip: Gzip, upload: ByteStream, into: StagedLibrary): Promise<void> {
  const archive = gzip.decompress(upload).pipeThrough(createTarDecoder({ strict: true }));
  let databaseSize = 0;
  for await (const { header, body } of readOrRefuse(archive)) {
    const { name, size } = header;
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
