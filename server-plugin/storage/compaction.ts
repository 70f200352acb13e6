import fs from 'node:fs';
import path from 'node:path';
import { clamp } from 'lodash-es';
import type { Database } from '../../shared/core/db/database';
import { measurePages } from '../../shared/core/db/pages';
import { availableBytes, bytesIn, hasRoom, requireRoom } from './disk-room';
import { DATABASE_NAME, type StoragePaths } from './paths';

/** A rewrite costs as much as the database holds, so it waits until it gives back a fair share of that. */
const WORTHWHILE = { share: 0.25, bytes: 256 * 1024 };
const MAX_PAGES = 2 ** 30;

/** About the size of a copy that `VACUUM INTO` makes. */
export function usedBytes(db: Database): number {
  const { bytes, unusedBytes } = measurePages(db);
  return bytes - unusedBytes;
}

/**
 * Makes a write fail while there is still room, and not once its log has filled the disk: that log could then never be
 * emptied. A new page needs room twice, in the log and in the database.
 */
export function limitGrowth(db: Database, { folder, database }: StoragePaths): void {
  const available = availableBytes(folder);
  if (available === null) return;
  const pages = Math.floor((bytesIn(database) + available / 2) / db.number('PRAGMA page_size'));
  db.exec(`PRAGMA max_page_count = ${clamp(pages, 1, MAX_PAGES)}`);
}

export function isWorthCompacting(db: Database, { folder }: StoragePaths): boolean {
  const { bytes, unusedBytes } = measurePages(db);
  return unusedBytes >= Math.max(WORTHWHILE.bytes, WORTHWHILE.share * bytes) && hasRoom(folder, bytes - unusedBytes);
}

/**
 * Writes the database without its unused pages, and hands the file to `install`. A plain `VACUUM` would hold a whole
 * copy in memory, and write it twice.
 */
export function withCompactCopy(db: Database, paths: StoragePaths, install: (file: string) => void): void {
  // The log is emptied first, so that a crash at any later moment leaves one whole file, the old or the new.
  db.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  requireRoom(paths.folder, usedBytes(db));
  fs.mkdirSync(paths.scratch, { recursive: true });
  const folder = fs.mkdtempSync(paths.scratch + path.sep);
  try {
    db.run('VACUUM INTO ?', path.join(folder, DATABASE_NAME));
    install(path.join(folder, DATABASE_NAME));
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
