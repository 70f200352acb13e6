import fs from 'node:fs';
import path from 'node:path';
import { sumBy } from 'lodash-es';
import { DiskFault } from '../../shared/core/db/faults';
import { errorMessage } from '../../shared/errors/error-message';
import { Refusal } from '../../shared/errors/refusal';
import { namesIn } from './durable-file';

/** What a snapshot or an upload leaves free, so that SillyTavern can still save a chat. With less, the disk is full. */
export const RESERVE_BYTES = 256 * 1024;

const FAULTS_BY_ERRNO: Readonly<Record<string, DiskFault['code']>> = {
  ENOSPC: 'disk-full',
  EDQUOT: 'disk-full',
  EROFS: 'disk-read-only',
  EACCES: 'disk-read-only',
  EIO: 'disk-failed',
};
/** Linux's EDQUOT, for which Node 20 has no name. */
const QUOTA_ERRNO = -122;
/** SQLite's messages that do not say what is wrong with the disk. node-sqlite3-wasm gives no others. */
const VAGUE_MESSAGES = /disk I\/O error|unable to open database|Could not open the database|database is locked/;

const nearestExisting = (folder: string): string =>
  fs.existsSync(folder) || folder === path.dirname(folder) ? folder : nearestExisting(path.dirname(folder));

/** The free bytes on a folder's disk, or `null` where its file system does not say. */
export function availableBytes(folder: string): number | null {
  try {
    const { blocks, bavail, bsize } = fs.statfsSync(nearestExisting(folder));
    return blocks > 0 ? bavail * bsize : null;
  } catch {
    return null;
  }
}

export const hasRoom = (folder: string, bytes: number): boolean =>
  (availableBytes(folder) ?? Number.POSITIVE_INFINITY) >= bytes + RESERVE_BYTES;

/** Refuses before a large file is written, which would fill the disk for SillyTavern too before it failed. */
export function requireRoom(folder: string, bytes: number): void {
  if (!hasRoom(folder, bytes)) throw new DiskFault('disk-full');
}

/** The size of a file, or of all that a folder holds. */
export function bytesIn(target: string): number {
  const stats = fs.lstatSync(target, { throwIfNoEntry: false });
  return stats?.isDirectory() ? sumBy(namesIn(target), (name) => bytesIn(path.join(target, name))) : (stats?.size ?? 0);
}

function codeOfErrno(error: unknown): DiskFault['code'] | undefined {
  const { code = '', errno } = (error ?? {}) as NodeJS.ErrnoException;
  return errno === QUOTA_ERRNO ? 'disk-full' : FAULTS_BY_ERRNO[code];
}

/** Writes a file to learn what is wrong, because a quota shows in nothing else. */
function probe(folder: string): DiskFault['code'] | undefined {
  const file = path.join(nearestExisting(folder), 'roleforge-probe.part');
  try {
    fs.writeFileSync(file, Buffer.alloc(RESERVE_BYTES));
    return undefined;
  } catch (error) {
    return codeOfErrno(error) ?? 'disk-read-only';
  } finally {
    if (fs.existsSync(file)) fs.rmSync(file);
  }
}

function codeOf(error: unknown, folder: string): DiskFault['code'] | undefined {
  const message = errorMessage(error);
  if (/database or disk is full/.test(message)) return 'disk-full';
  if (/attempt to write a readonly database/.test(message)) return 'disk-read-only';
  if (VAGUE_MESSAGES.test(message)) return probe(folder) ?? (/I\/O/.test(message) ? 'disk-failed' : undefined);
  // On Windows this also means that a virus scanner holds the file.
  if ((error as NodeJS.ErrnoException | null)?.code === 'EPERM') return probe(folder);
  return codeOfErrno(error);
}

/** The fault behind an error of Node or of SQLite, if it is one of the disk that holds `folder`. */
export function diskFaultOf(error: unknown, folder: string): DiskFault | undefined {
  if (error instanceof Refusal) return error instanceof DiskFault ? error : undefined;
  const code = codeOf(error, folder);
  return code && new DiskFault(code);
}
