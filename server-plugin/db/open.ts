import fs from 'node:fs';
import { errorMessage } from '../../shared/errors/error-message';
import { Database } from './database';
import type { Driver } from './driver';
import { migrate, refuseIfNewer, versionOf } from './migrate';

const SIGNATURE = 'SQLite format 3\0';
const USER_VERSION_AT = 60;

/** The file is not a sound database. */
export class DamagedDatabase extends Error {}

/** The drivers share no error codes, only SQLite's own words. */
export function isDamage(error: unknown): boolean {
  const words = /disk image is malformed|file is not a database|malformed database schema|unsupported file format/;
  return error instanceof DamagedDatabase || words.test(errorMessage(error));
}

/** Merely opening and closing a database can rewrite it, so what must stay untouched is told from its first bytes. */
function checkHeader(file: string): void {
  if (!fs.statSync(file, { throwIfNoEntry: false })?.size) return;
  const header = Buffer.alloc(USER_VERSION_AT + 4);
  const descriptor = fs.openSync(file, 'r');
  try {
    fs.readSync(descriptor, header);
  } finally {
    fs.closeSync(descriptor);
  }
  if (header.toString('latin1', 0, SIGNATURE.length) !== SIGNATURE)
    throw new DamagedDatabase('it is not an SQLite file');
  refuseIfNewer(header.readInt32BE(USER_VERSION_AT));
}

export function checkIntegrity(db: Database): void {
  const [verdict] = db.column<string>('PRAGMA quick_check(1)');
  if (verdict !== 'ok') throw new DamagedDatabase(verdict);
}

/** Opens or creates a database, checked and up to date. */
export function openDatabase(driver: Driver, file: string, beforeMigrating?: (db: Database) => void): Database {
  checkHeader(file);
  const db = new Database(driver.connect(file));
  try {
    checkIntegrity(db);
    if (versionOf(db) === 0 && db.number('SELECT count(*) FROM sqlite_schema') > 0)
      throw new DamagedDatabase("it is not RoleForge's");
    // FULL, so that a write that was answered survives a power cut as well as a crash.
    db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON');
    // Android has no folder for SQLite's temporary files.
    db.exec('PRAGMA temp_store = MEMORY; PRAGMA cache_size = -16000');
    migrate(db, () => beforeMigrating?.(db));
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}
