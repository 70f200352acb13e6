import { SNAPSHOT_EVERY_MS } from '../../shared/core/backup/snapshot-times';
import type { Database } from '../../shared/core/db/database';
import { guarded } from '../host/log';

export const QUIET_MS = 1_000;

/**
 * Checkpoints the open database once writes have stopped for `QUIET_MS`, and takes a snapshot when one is due. It
 * outlasts a connection, because the database is usually closed by then.
 */
export class IdleMaintenance {
  readonly #takeSnapshot: () => void;
  #db: Database | undefined;
  #quietTimer: NodeJS.Timeout | undefined;
  #snapshotTimer: NodeJS.Timeout | undefined;
  #snapshotDueAt = 0;
  /** SQLite's count of the rows that this connection has changed, when it was last read. */
  #changes = 0;
  #needsCheckpoint = false;
  #needsSnapshot = false;

  constructor(takeSnapshot: () => void) {
    this.#takeSnapshot = takeSnapshot;
  }

  attach(db: Database, lastSnapshotAt: number): void {
    this.#db = db;
    this.#changes = db.number('SELECT total_changes()');
    this.#snapshotDueAt = Math.max(this.#snapshotDueAt, Math.min(lastSnapshotAt, Date.now()) + SNAPSHOT_EVERY_MS);
    // A crash may have left a write-ahead log behind, so the first quiet moment has a checkpoint in any case.
    this.#needsCheckpoint = true;
  }

  /** Call whenever the database may be written to. */
  watch(): void {
    this.#quietTimer ??= setTimeout(() => guarded('tidying the database', () => this.#poll()), QUIET_MS).unref();
  }

  snapshotIfChanged(): void {
    this.#noteChanges();
    if (!this.#needsSnapshot) return;
    this.#snapshotDueAt = Date.now() + SNAPSHOT_EVERY_MS;
    this.#takeSnapshot();
  }

  /** Call after every automatic snapshot, also one that was taken for a request, so that no copy of it follows. */
  noteSnapshot(): void {
    this.#noteChanges();
    clearTimeout(this.#snapshotTimer);
    this.#snapshotTimer = undefined;
    this.#needsSnapshot = false;
    this.#snapshotDueAt = Date.now() + SNAPSHOT_EVERY_MS;
  }

  /** Call before the database is closed for a while. A snapshot that it needs stays scheduled. */
  detach(): void {
    this.#noteChanges();
    this.#db = undefined;
    this.#scheduleSnapshot();
  }

  /** Call before the database is closed for good. A scheduled snapshot is dropped. */
  stop(): void {
    clearTimeout(this.#quietTimer);
    clearTimeout(this.#snapshotTimer);
    this.#quietTimer = undefined;
    this.#snapshotTimer = undefined;
    this.#db = undefined;
    this.#needsSnapshot = false;
    this.#snapshotDueAt = 0;
  }

  /** Returns whether rows have changed since the last call. */
  #noteChanges(): boolean {
    const changes = this.#db?.number('SELECT total_changes()') ?? this.#changes;
    if (changes === this.#changes) return false;
    this.#changes = changes;
    this.#needsCheckpoint = true;
    this.#needsSnapshot = true;
    return true;
  }

  #poll(): void {
    this.#quietTimer = undefined;
    if (this.#noteChanges()) this.watch();
    else if (this.#needsCheckpoint) {
      // SillyTavern's own backup zips the live files, so the main database file should hold everything.
      this.#db?.exec('PRAGMA wal_checkpoint(TRUNCATE)');
      this.#needsCheckpoint = false;
      this.#scheduleSnapshot();
    }
  }

  #scheduleSnapshot(): void {
    if (!this.#needsSnapshot) return;
    const onDue = () => {
      this.#snapshotTimer = undefined;
      guarded('taking a snapshot', () => this.snapshotIfChanged());
    };
    this.#snapshotTimer ??= setTimeout(onDue, Math.max(0, this.#snapshotDueAt - Date.now())).unref();
  }
}
