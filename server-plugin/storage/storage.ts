import fs from 'node:fs';
import path from 'node:path';
import type { Database } from '../../shared/core/db/database';
import { StorageFault } from '../../shared/core/db/faults';
import { checkIntegrity, DamagedDatabase, isDamage } from '../../shared/core/db/integrity';
import { uploadNamesIn } from '../../shared/core/ports/uploads';
import type { Driver } from '../drivers/driver';
import { guarded, logError } from '../host/log';
import { moveDurably, namesIn } from './durable-file';
import { IdleMaintenance } from './idle-maintenance';
import { fileStamp, openDatabase } from './open-database';
import { OwnerLock } from './owner-lock';
import { DATABASE_NAME, type StoragePaths, storagePaths, timeInName } from './paths';
import { Snapshots } from './snapshots';

const COMPANION_SUFFIXES = ['-wal', '-shm', '-journal'];
/** Windows cannot delete an open file, so an open database would stop SillyTavern from resetting or deleting the account. */
export const RELEASE_AFTER_MS = 5_000;

/** An account's folder: its database, open only while it is used, with its lock, snapshots and damage recovery. */
export class Storage {
  readonly driver: Driver;
  readonly paths: StoragePaths;
  readonly snapshots: Snapshots;
  readonly #maintenance = new IdleMaintenance(() => this.#takeAutomaticSnapshot());
  #lock: OwnerLock | undefined;
  #open: Database | undefined;
  #intactStamp: string | undefined;
  #releaseTimer: NodeJS.Timeout | undefined;
  #runningRequests = 0;

  constructor(folder: string, driver: Driver) {
    this.driver = driver;
    this.paths = storagePaths(folder);
    this.snapshots = new Snapshots(this.paths.snapshots);
  }

  /** Throws a `StorageFault` while the library cannot be opened. */
  get db(): Database {
    this.#postponeRelease();
    this.#open ??= this.#connect();
    this.#maintenance.watch();
    return this.#open;
  }

  /** Keeps the database and the lock until `request` has settled. A restore needs the lock for all of its upload. */
  async keepOpenDuring<Result>(request: () => Promise<Result>): Promise<Result> {
    this.#runningRequests++;
    try {
      return await request();
    } finally {
      this.#runningRequests--;
    }
  }

  /** If a failed query shows that the open database is damaged, moves it to `damaged/` and returns the fault. */
  diagnose(error: unknown): StorageFault | undefined {
    if (!this.#open || !isDamage(error)) return undefined;
    try {
      checkIntegrity(this.#open);
      return undefined;
    } catch (found) {
      if (!isDamage(found)) throw found;
      this.#disconnect();
      return this.#setAside(found);
    }
  }

  /** Puts another database file in this one's place. The current one is deleted, so take a snapshot first. */
  replaceWith(file: string): void {
    this.#disconnect();
    for (const suffix of COMPANION_SUFFIXES) fs.rmSync(this.paths.database + suffix, { force: true });
    moveDurably(file, this.paths.database);
  }

  /** Deletes the uploads that neither the database nor a snapshot names. */
  sweepFiles(): void {
    const inSnapshots = this.snapshots.list().flatMap((snapshot) => this.snapshots.filesOf(snapshot));
    const needed = new Set([...uploadNamesIn(this.db), ...inSnapshots]);
    // A database that was set aside may yet be repaired, and may need any upload from before then.
    const damagedAt = namesIn(this.paths.damaged).length > 0 ? fs.statSync(this.paths.damaged).mtimeMs : 0;
    for (const name of namesIn(this.paths.files)) {
      const file = path.join(this.paths.files, name);
      if (!needed.has(name) && fs.statSync(file).mtimeMs > damagedAt) fs.rmSync(file, { recursive: true });
    }
  }

  /** SillyTavern deletes the folder when an account is reset. Writes to the file still open would go nowhere. */
  releaseIfLost(): void {
    const lost = this.#lock && !this.#lock.isHeld();
    if (lost || (this.#open && !fs.existsSync(this.paths.database))) this.#release();
  }

  close(): void {
    this.releaseIfLost();
    guarded('taking a snapshot', () => this.#maintenance.snapshotIfChanged());
    this.#release();
  }

  #connect(): Database {
    if (!this.#lock) {
      this.#lock = new OwnerLock(this.paths.owner);
      fs.rmSync(this.paths.scratch, { recursive: true, force: true });
    }
    const db = this.#openOrSetAside();
    const lastSnapshot = this.snapshots.list()[0];
    this.#maintenance.attach(db, lastSnapshot ? Date.parse(lastSnapshot.takenAt) : 0);
    return db;
  }

  #takeAutomaticSnapshot(): void {
    this.releaseIfLost();
    // Opening the database of an account that was deleted meanwhile would bring its folder back.
    if (!fs.existsSync(this.paths.database)) return;
    this.snapshots.take(this.db, 'automatic');
    this.sweepFiles();
  }

  #postponeRelease(): void {
    this.#releaseTimer?.refresh();
    this.#releaseTimer ??= setTimeout(
      () => guarded('releasing the database', () => this.#releaseIfIdle()),
      RELEASE_AFTER_MS,
    ).unref();
  }

  /** A snapshot that is not due yet stays scheduled, and opens the database again. */
  #releaseIfIdle(): void {
    this.#releaseTimer = undefined;
    if (this.#runningRequests > 0) {
      this.#postponeRelease();
      return;
    }
    this.releaseIfLost();
    const db = this.#open;
    this.#open = undefined;
    guarded('scheduling a snapshot', () => this.#maintenance.detach());
    guarded('closing the database', () => {
      db?.close();
      if (db) this.#intactStamp = fileStamp(this.paths.database);
    });
    this.#unlock();
  }

  #openOrSetAside(): Database {
    const size = fs.statSync(this.paths.database, { throwIfNoEntry: false })?.size;
    // A missing database is a fault, not a first start, if snapshots or damaged files show that there was one.
    if (!size && (this.snapshots.list().length > 0 || namesIn(this.paths.damaged).length > 0)) {
      throw size === 0 ? this.#setAside(new DamagedDatabase('the file is empty')) : this.#damagedFault();
    }
    try {
      return openDatabase(this.driver, this.paths.database, {
        beforeMigrating: (db) => this.snapshots.take(db, 'before-migration'),
        intactStamp: this.#intactStamp,
      });
    } catch (error) {
      throw isDamage(error) ? this.#setAside(error) : error;
    }
  }

  #setAside(cause: unknown): StorageFault {
    logError(`reading ${this.paths.database}`, cause);
    const aside = path.join(this.paths.damaged, timeInName(new Date()), DATABASE_NAME);
    for (const suffix of ['', ...COMPANION_SUFFIXES]) {
      if (fs.existsSync(this.paths.database + suffix)) moveDurably(this.paths.database + suffix, aside + suffix);
    }
    // The newest snapshot is copied beside it, so that pruning cannot delete the last intact copy.
    guarded('keeping the last snapshot', () => {
      const [newest] = this.snapshots.list();
      if (newest) fs.copyFileSync(this.snapshots.databaseOf(newest), path.join(path.dirname(aside), `${newest.id}.db`));
    });
    return this.#damagedFault();
  }

  #damagedFault(): StorageFault {
    const aside = namesIn(this.paths.damaged).sort().at(-1);
    const what = aside ? `is damaged, and was set aside in roleforge/damaged/${aside}` : 'is missing';
    const from = this.snapshots.list().length > 0 ? 'the newest snapshot or a backup' : 'a backup';
    return new StorageFault(
      'database-damaged',
      `The library's database ${what}. Restore ${from}, or start with an empty library.`,
    );
  }

  #disconnect(): void {
    const db = this.#open;
    this.#open = undefined;
    this.#intactStamp = undefined;
    this.#maintenance.stop();
    db?.close();
  }

  #release(): void {
    clearTimeout(this.#releaseTimer);
    this.#releaseTimer = undefined;
    guarded('closing the database', () => this.#disconnect());
    this.#unlock();
  }

  #unlock(): void {
    this.#lock?.release();
    this.#lock = undefined;
  }
}
