import fs from 'node:fs';
import path from 'node:path';
import { isEqual } from 'lodash-es';
import type { Restored } from '../../shared/contract/backup-routes';
import { Refusal } from '../../shared/errors/refusal';
import type { Account } from '../account/account';
import type { Database } from '../db/database';
import type { Driver } from '../db/driver';
import { moveDurably, namesIn } from '../db/durable-file';
import { StorageFault } from '../db/faults';
import { DamagedDatabase, isDamage, openDatabase } from '../db/open';
import { DATABASE_NAME, isUploadName } from '../db/paths';
import type { Storage } from '../db/storage';
import { guarded } from '../host/log';
import { unpackBackup } from './backup-file';
import { carryCounters } from './counters';

/** The library as it is, unless it is damaged. One that is newer or another server's must not be replaced. */
function currentLibrary(storage: Storage): Database | undefined {
  const fault = storage.fault();
  if (fault && fault.code !== 'database-damaged') throw fault;
  return fault ? undefined : storage.db;
}

function withDatabase<Result>(driver: Driver, file: string, use: (db: Database) => Result): Result {
  const db = openDatabase(driver, file);
  try {
    return use(db);
  } finally {
    db.close();
  }
}

/** A trigger is a program, so its text counts as well as its name. */
const schemaOf = (db: Database) =>
  db.column<string>(
    "SELECT iif(type = 'trigger', sql, type || ' ' || name) FROM sqlite_schema WHERE type = 'trigger' OR name NOT LIKE 'sqlite%' ORDER BY 1",
  );

const uploadsNamedBy = (db: Database) =>
  db.column('SELECT name FROM Files UNION SELECT file FROM Fragments WHERE file NOT NULL');

/** Brings the candidate up to date, and refuses it unless it is then a sound library. */
function checkCandidate(driver: Driver, folder: string): void {
  const expected = withDatabase(driver, path.join(folder, 'blank.db'), schemaOf);
  try {
    withDatabase(driver, path.join(folder, DATABASE_NAME), (db) => {
      if (!isEqual(schemaOf(db), expected) || db.get('PRAGMA foreign_key_check')) throw new DamagedDatabase();
      if (!uploadsNamedBy(db).every(isUploadName)) throw new DamagedDatabase();
    });
  } catch (error) {
    if (error instanceof StorageFault) throw new Refusal('unreadable', error.message, { code: 'backup-newer' });
    if (!isDamage(error)) throw error;
    throw new Refusal('unreadable', "The database to restore is damaged, or not RoleForge's. Nothing was changed.");
  }
}

/** Synchronous, so that no write falls between the snapshot and the exchange. */
function install(account: Account, folder: string): Restored {
  const { storage } = account;
  const candidate = path.join(folder, DATABASE_NAME);
  checkCandidate(storage.driver, folder);
  const current = currentLibrary(storage);
  withDatabase(storage.driver, candidate, (next) => carryCounters(current, next));
  const previous = current ? storage.snapshots.take(current, 'before-restore') : null;
  // Uploads never change and have names of their own, so adding these takes nothing from the current library.
  for (const name of namesIn(path.join(folder, 'files'))) {
    moveDurably(path.join(folder, 'files', name), account.files.pathOf(name));
  }
  storage.replaceWith(candidate);
  // Should the restored library be damaged in turn, this is the newest snapshot, and not the one that it replaced.
  guarded('taking a snapshot', () => storage.snapshots.take(storage.db, 'automatic'));
  account.announce('library.restored', {});
  const count = (rows: string) => account.db.number(`SELECT count(*) FROM ${rows}`);
  return {
    books: count('Lorebooks WHERE NOT trashed'),
    worlds: count('Worlds'),
    campaigns: count('Campaigns'),
    previous,
  };
}

/** `stage` fills a scratch folder with the library to restore. */
async function restore(account: Account, stage: (folder: string) => Promise<void>): Promise<Restored> {
  const { storage } = account;
  currentLibrary(storage);
  fs.mkdirSync(storage.paths.scratch, { recursive: true });
  const folder = fs.mkdtempSync(storage.paths.scratch + path.sep);
  try {
    await stage(folder);
    return install(account, folder);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

export function restoreBackup(account: Account, upload: AsyncIterable<Buffer>): Promise<Restored> {
  return restore(account, (folder) => unpackBackup(upload, folder));
}

export function restoreSnapshot(account: Account, id: string): Promise<Restored> {
  const { snapshots } = account.storage;
  const source = snapshots.databaseOf(snapshots.find(id));
  // SQLite takes an empty file for a new database.
  if (fs.statSync(source).size === 0) throw new Refusal('unreadable', 'That snapshot is empty. Try an older one.');
  return restore(account, (folder) => fs.promises.copyFile(source, path.join(folder, DATABASE_NAME)));
}

export function startEmpty(account: Account): Promise<Restored> {
  if (currentLibrary(account.storage))
    throw new Refusal('conflict', 'The library is not damaged, so it stays as it is.');
  return restore(account, async () => {});
}
