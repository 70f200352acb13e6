import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { Database } from '../../shared/core/db/database';
import { HEADER } from '../../shared/core/db/file-header';
import { checkOpened, DamagedDatabase } from '../../shared/core/db/integrity';
import { MIGRATIONS, migrate, refuseIfNewer } from '../../shared/core/db/migrate';
import type { Driver } from '../drivers/driver';
import { logError } from '../host/log';

const SIGNATURE = 'SQLite format 3\0';

/**
 * Opening a database can rewrite it, so a foreign or newer file is recognised by its header and left untouched.
 * Returns whether the database needs a migration.
 */
function checkHeader(file: string): boolean {
  if (!fs.statSync(file, { throwIfNoEntry: false })?.size) return false;
  const header = Buffer.alloc(HEADER.userVersion + 4);
  const descriptor = fs.openSync(file, 'r');
  try {
    fs.readSync(descriptor, header);
  } finally {
    fs.closeSync(descriptor);
  }
  if (header.toString('latin1', 0, SIGNATURE.length) !== SIGNATURE)
    throw new DamagedDatabase('it is not an SQLite file');
  const version = header.readInt32BE(HEADER.userVersion);
  refuseIfNewer(version);
  return version < MIGRATIONS.length;
}

/** A value that changes whenever the closed database is written to or replaced. */
export function fileStamp(file: string): string {
  return [file, `${file}-wal`]
    .map((name) => fs.statSync(name, { bigint: true, throwIfNoEntry: false }))
    .map((stats) => stats && `${stats.ino} ${stats.size} ${stats.mtimeNs}`)
    .join();
}

interface OpenOptions {
  /** Runs before an older database is opened and checked, which takes long. */
  readonly beforeOpeningOlder?: () => void;
  readonly beforeMigrating?: (db: Database) => void;
  /** The file's stamp when it was last closed intact. While that holds, the check, which reads every page, is skipped. */
  readonly intactStamp?: string | undefined;
}

/** Opens or creates a database, checked and up to date. */
export function openDatabase(
  driver: Pick<Driver, 'connect'>,
  file: string,
  { beforeOpeningOlder, beforeMigrating, intactStamp }: OpenOptions = {},
): Database {
  const needsCheck = fileStamp(file) !== intactStamp;
  if (checkHeader(file)) beforeOpeningOlder?.();
  const db = new Database(driver.connect(file), logError);
  try {
    if (needsCheck) checkOpened(db);
    // FULL, so that a write that was answered survives a power cut as well as a crash.
    db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON');
    // Android has no folder for SQLite's temporary files.
    db.exec('PRAGMA temp_store = MEMORY; PRAGMA cache_size = -16000');
    migrate(db, { newUuid: randomUUID, beforeChanging: () => beforeMigrating?.(db) });
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}
