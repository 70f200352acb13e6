import { errorMessage } from '../../errors/error-message';
import type { Database } from './database';
import { versionOf } from './migrate';

/** The file is corrupt, or is not one of RoleForge's databases. */
export class DamagedDatabase extends Error {}

/** Recognises corruption by SQLite's messages, because the SQLite libraries share no error codes. */
export function isDamage(error: unknown): boolean {
  const messages = /disk image is malformed|file is not a database|malformed database schema|unsupported file format/;
  return error instanceof DamagedDatabase || messages.test(errorMessage(error));
}

export function checkIntegrity(db: Database): void {
  const [result] = db.column<string>('PRAGMA quick_check(1)');
  if (result !== 'ok') throw new DamagedDatabase(result);
}

/** Throws unless a newly opened database is intact, and is either empty or RoleForge's. Call it before `migrate`. */
export function checkOpened(db: Database): void {
  checkIntegrity(db);
  if (versionOf(db) === 0 && db.number('SELECT count(*) FROM sqlite_schema') > 0) {
    throw new DamagedDatabase("it is not RoleForge's");
  }
}
