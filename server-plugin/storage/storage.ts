import fs from 'node:fs';
import path from 'node:path';
import type { Snapshot } from '../../shared/contract/subjects/backup-routes';
import type { Database } from '../../shared/core/db/database';
import { DiskFault, damagedLibrary, type StorageFault } from '../../shared/core/db/faults';
import { checkIntegrity, DamagedDatabase, isDamage } from '../../shared/core/db/integrity';
import type { LibraryCopy } from '../../shared/core/ports/ports';
import { uploadNamesIn } from '../../shared/core/ports/uploads';
import { msg } from '../../shared/errors/message';
import type { Driver } from '../drivers/driver';
import { memoryDriver } from '../drivers/memory-driver';
import { guarded, logError } from '../host/log';
import { isWorthCompacting, limitGrowth, withCompactCopy } from './compaction';
import { diskFaultOf, hasRoom, requireRoom } from './disk-room';
import { moveDurably, namesIn } from './durable-file';
import { IdleMaintenance } from './idle-maintenance';
import { fileStamp, openDatabase } from './open-database';
import { OwnerLock } from './owner-lock';
import { DATABASE_NAME, type StoragePaths, storagePaths, timeInName } from './paths';
import { copyForBackup, ReadOnlyLibrary } from './read-only-library';
import { hadDatabase, Snapshots } from './snapshots';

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
  /** Set while the disk does not let the database be opened. */
  #unwritable: ReadOnlyLibrary | undefined;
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
    if (!this.#open && this.#unwritable) return this.#unwritable.db;
    this.#open ??= this.#connect();
    this.#maintenance.watch();
    return this.#open;
  }

  /** Why nothing can be saved at present. */
  get diskFault(): DiskFault | undefined {
    return this.#unwritable?.fault ?? (hasRoom(this.paths.folder, 0) ? undefined : new DiskFault('disk-full'));
  }

  /**
   * Opens the database, in memory if the disk cannot be written, and keeps it and the lock until `request` has settled.
   * A restore needs the lock for all of its upload.
   */
  async keepOpenDuring<Result>(request: () => Promise<Result>): Promise<Result> {
    this.#runningRequests++;
    try {
      this.tryDisk();
      await this.#unwritable?.load();
      return await request();
    } finally {
      this.#runningRequests--;
    }
  }

  /** Opens the database in place if that can be done now. Any error but the disk's comes again from `db`. */
  tryDisk(): void {
    this.#postponeRelease();
    try {
      this.#open ??= this.#connect();
      limitGrowth(this.#open, this.paths);
    } catch (error) {
      if (error instanceof DiskFault) {
        this.#unwritable ??= new ReadOnlyLibrary(this.paths, error);
        this.#unwritable.fault = error;
        return;
      }
    }
    this.#dropCopy();
  }

  refuseIfReadOnly(): void {
    if (this.#unwritable) throw this.#unwritable.fault;
  }

  takeSnapshot(reason: Snapshot['reason']): Snapshot {
    const { db } = this;
    this.refuseIfReadOnly();
    const snapshot = this.snapshots.take(db, reason);
    if (reason === 'automatic') this.#maintenance.noteSnapshot();
    return snapshot;
  }

  /** Copies the library for a backup, without writing anything. */
  async copyInMemory(): Promise<LibraryCopy> {
    if (this.#unwritable) return this.#unwritable.forBackup();
    const driver = await memoryDriver();
    // Reading an open database's file would end the locks that SQLite holds on it.
    this.#closeForNow();
    return copyForBackup(driver, openDatabase(driver, this.paths.database));
  }

  /** Rewrites the database without its unused pages. */
  compact(): void {
    const { db } = this;
    this.refuseIfReadOnly();
    withCompactCopy(db, this.paths, (file) => {
      this.#closeForNow();
      moveDurably(file, this.paths.database);
      this.#intactStamp = fileStamp(this.paths.database);
    });
  }

  /** Returns the fault behind a failed request: a disk that takes no write, or damage, which is moved to `damaged/`. */
  diagnose(error: unknown): StorageFault | DiskFault | undefined {
    const diskFault = diskFaultOf(error, this.paths.folder);
    if (diskFault) {
      if (this.#open && diskFault.code === 'disk-full') this.#cleanUpFailedWrite();
      if (diskFault.code === 'disk-failed') logError(`using ${this.paths.folder}`, error);
      return this.#unwritable?.fault ?? diskFault;
    }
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

  /** Puts another database file, which has been checked, in this one's place. The current one is deleted, so take a snapshot first. */
  replaceWith(file: string): void {
    this.#disconnect();
    for (const suffix of COMPANION_SUFFIXES) fs.rmSync(this.paths.database + suffix, { force: true });
    moveDurably(file, this.paths.database);
    this.#intactStamp = fileStamp(this.paths.database);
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
    try {
      if (!this.#lock) {
        this.#lock = new OwnerLock(this.paths.owner);
        fs.rmSync(this.paths.scratch, { recursive: true, force: true });
      }
      const db = this.#openOrSetAside();
      const lastSnapshot = this.snapshots.list()[0];
      this.#maintenance.attach(db, lastSnapshot ? Date.parse(lastSnapshot.takenAt) : 0);
      return db;
    } catch (error) {
      throw diskFaultOf(error, this.paths.folder) ?? error;
    }
  }

  /** A failed transaction leaves its pages in the log, and perhaps an upload that nothing names. */
  #cleanUpFailedWrite(): void {
    guarded('deleting unused files', () => this.sweepFiles());
    try {
      this.#open?.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    } catch {
      // The database has no room to take in the log either. The log is safe where it is.
    }
  }

  #takeAutomaticSnapshot(): void {
    this.releaseIfLost();
    // Opening the database of an account that was deleted meanwhile would bring its folder back.
    if (!fs.existsSync(this.paths.database)) return;
    this.takeSnapshot('automatic');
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
    guarded('compacting the database', () => {
      if (this.#open && isWorthCompacting(this.#open, this.paths)) this.compact();
    });
    guarded('closing the database', () => this.#closeForNow());
    this.#unlock();
  }

  #closeForNow(): void {
    const db = this.#open;
    this.#open = undefined;
    guarded('scheduling a snapshot', () => this.#maintenance.detach());
    db?.close();
    if (db) this.#intactStamp = fileStamp(this.paths.database);
  }

  #dropCopy(): void {
    this.#unwritable?.drop();
    this.#unwritable = undefined;
  }

  #openOrSetAside(): Database {
    const size = fs.statSync(this.paths.database, { throwIfNoEntry: false })?.size;
    if (!size && hadDatabase(this.paths)) {
      throw size === 0 ? this.#setAside(new DamagedDatabase('the file is empty')) : this.#damagedFault();
    }
    // better-sqlite3 would open a file that it may not write, and fail only later.
    if (size) fs.accessSync(this.paths.database, fs.constants.W_OK);
    try {
      return openDatabase(this.driver, this.paths.database, {
        beforeOpeningOlder: () => requireRoom(this.paths.folder, size ?? 0),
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
    const problem = aside
      ? msg`The library's database is damaged, and was set aside in roleforge/damaged/${aside}.`
      : msg`The library's database is missing.`;
    return damagedLibrary(problem, this.snapshots.list());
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
    this.#dropCopy();
    this.#unlock();
  }

  #unlock(): void {
    // On a disk that has become read-only the file stays, and is taken over like one that a crash left.
    guarded('releasing the lock', () => this.#lock?.release());
    this.#lock = undefined;
  }
}
