// A backup is a gzipped tar of `lorebooks.db` and `files/`, so that it can be streamed and opened without RoleForge.
import fs from 'node:fs';
import path from 'node:path';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { BACKUP_EXTENSION, type Snapshot } from '../../shared/contract/backup-routes';
import { Refusal } from '../../shared/errors/refusal';
import { DATABASE_NAME, isUploadName } from '../db/paths';
import type { Storage } from '../db/storage';
import { NotTar, readTar, type TarFile, writeTar } from './tar';

/** Most of the bulk is images and audio, which no effort would shrink. */
const FAST = { level: 3 };

function onDisk(name: string, file: string): TarFile {
  return { name, size: fs.statSync(file).size, content: readLazily(file) };
}

/** Opens the file only when its turn comes. */
async function* readLazily(file: string): AsyncGenerator<Uint8Array> {
  yield* fs.createReadStream(file);
}

/** Made from a snapshot, which stays as it is however long the download takes. */
export function writeBackup(storage: Storage, snapshot: Snapshot, destination: Writable): Promise<void> {
  const uploads = storage.snapshots.filesOf(snapshot).flatMap((name) => {
    const file = path.join(storage.paths.files, name);
    // One file that has gone missing is no reason to save nothing.
    return isUploadName(name) && fs.existsSync(file) ? onDisk(`files/${name}`, file) : [];
  });
  const database = onDisk(DATABASE_NAME, storage.snapshots.databaseOf(snapshot));
  return pipeline(writeTar([database, ...uploads]), createGzip(FAST), destination);
}

function refuseUnlessRoom(folder: string, size: number): void {
  const { bavail, bsize } = fs.statfsSync(folder);
  // Twice over, since checking and restoring a database rewrites it.
  if (2 * size > bavail * bsize) throw new Refusal('too-large', "The server's disk has no room for this backup.");
}

async function unpackFiles(archive: AsyncIterable<Buffer>, folder: string): Promise<void> {
  fs.mkdirSync(path.join(folder, 'files'));
  for await (const { name, size, content } of readTar(archive)) {
    const isFolder = name === 'files/' && size === 0;
    if (isFolder) continue;
    const isUpload = name.startsWith('files/') && isUploadName(name.slice('files/'.length));
    if (name !== DATABASE_NAME && !isUpload) throw new NotTar();
    refuseUnlessRoom(folder, size);
    await fs.promises.writeFile(path.join(folder, name), content);
  }
  if (!fs.statSync(path.join(folder, DATABASE_NAME), { throwIfNoEntry: false })?.size) throw new NotTar();
}

function whyUnreadable(error: unknown): string | undefined {
  const { code, message } = error as NodeJS.ErrnoException;
  if (error instanceof NotTar || message === 'incorrect header check') {
    return `The file is not a RoleForge backup, whose name ends in ${BACKUP_EXTENSION}.`;
  }
  if (code === 'Z_BUF_ERROR') return 'The backup is empty or cut off.';
  return code?.startsWith('Z_') ? 'The backup is damaged: it does not match its checksum.' : undefined;
}

/** Writes a backup's files into an empty folder. */
export async function unpackBackup(upload: AsyncIterable<Buffer>, folder: string): Promise<void> {
  const archive = createGunzip();
  // A failure on this side reaches the reader, as an error of `archive`.
  const feeding = pipeline(upload, archive).catch(() => {});
  try {
    await unpackFiles(archive, folder);
  } catch (error) {
    const why = whyUnreadable(error);
    throw why ? new Refusal('unreadable', `${why} Nothing was changed.`) : error;
  } finally {
    archive.destroy();
    await feeding;
  }
}
