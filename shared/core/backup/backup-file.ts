// A backup is a gzipped tar of `lorebooks.db` and `files/`, so that it can be streamed and opened without RoleForge.
import { createTarPacker } from 'modern-tar';
import { BACKUP_EXTENSION } from '../../contract/subjects/backup-routes';
import { msg, type Translatable } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import { DiskFault } from '../db/faults';
import { type ByteStream, chunksOf, streamOf } from '../ports/bytes';
import type { CoreContext } from '../ports/context';
import type { CorePorts, Gzip, LibraryCopy, StagedLibrary, StreamedFile } from '../ports/ports';
import { isUploadName } from '../ports/uploads';
import { type ArchiveProblem, readArchive } from './read-archive';

export const DATABASE_PATH = 'lorebooks.db';
const UPLOADS_FOLDER = 'files/';

const NOT_A_BACKUP = msg`The file is not a RoleForge backup, whose name ends in ${BACKUP_EXTENSION}.`;
const PROBLEMS: Record<ArchiveProblem, Translatable> = {
  'not-gzip': NOT_A_BACKUP,
  'not-tar': NOT_A_BACKUP,
  'cut-off': msg`The backup is empty or cut off.`,
  damaged: msg`The backup is damaged: it does not match its checksum.`,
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
async function copyLibrary({ snapshots }: CorePorts): Promise<LibraryCopy> {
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

function unreadable(problem: ArchiveProblem = 'not-tar'): Refusal {
  return new Refusal('unreadable', msg`${PROBLEMS[problem]} Nothing was changed.`);
}

/** Reads the upload to its end, so that gzip's checksum has been checked when this resolves. */
export async function unpackBackup(gzip: Gzip, upload: ByteStream, into: StagedLibrary): Promise<void> {
  let databaseSize = 0;
  for await (const file of readArchive(gzip, upload, unreadable)) {
    const { name, size } = file;
    const uploadName = name.startsWith(UPLOADS_FOLDER) ? name.slice(UPLOADS_FOLDER.length) : '';
    if (name === DATABASE_PATH) {
      databaseSize = size;
      await into.addDatabase(file);
    } else if (isUploadName(uploadName)) await into.addUpload(uploadName, file);
    else if (name !== UPLOADS_FOLDER || size > 0) throw unreadable();
  }
  if (databaseSize === 0) throw unreadable();
}
