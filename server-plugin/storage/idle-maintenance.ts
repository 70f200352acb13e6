import type { Database } from '../../shared/core/db/database';
import { guarded } from '../host/log';

export const QUIET_MS = 1_000;
export const SNAPSHOT_EVERY_MS = 10 * 60_000;

/** Checkpoints an open database once writes have stopped for `QUIET_MS`, and takes a snapshot if one is due. */
export class IdleMaintenance {
  readonly #db: Database;
  readonly #takeSnapshot: () => void;
  #quietTimer: NodeJS.Timeout | undefined;
  #snapshotTimer: NodeJS.Timeout | undefined;
  #snapshotDueAt: number;
  /** SQLite's count of changed rows, at the last poll, checkpoint and snapshot. */
  readonly #changesAt: Record<'poll' | 'checkpoint' | 'snapshot', number>;

  constructor(db: Database, lastSnapshotAt: number, takeSnapshot: () => void) {
    this.#db = db;
    this.#takeSnapshot = takeSnapshot;
    this.#snapshotDueAt = Math.min(lastSnapshotAt, Date.now()) + SNAPSHOT_EVERY_MS;
    const changes = this.#changes();
    // A crash may have left a write-ahead log behind, so the first quiet moment has a checkpoint in any case.
    this.#changesAt = { poll: changes, checkpoint: -1, snapshot: changes };
  }

  /** Call whenever the database may be written to. */
  watch(): void {
    this.#quietTimer ??= setTimeout(() => guarded('tidying the database', () => this.#poll()), QUIET_MS).unref();
  }

  snapshotIfChanged(): void {
    this.#snapshotTimer = undefined;
    const changes = this.#changes();
    if (changes === this.#changesAt.snapshot) return;
    this.#snapshotDueAt = Date.now() + SNAPSHOT_EVERY_MS;
    this.#takeSnapshot();
    this.#changesAt.snapshot = changes;
  }

  stop(): void {
    clearTimeout(this.#quietTimer);
    clearTimeout(this.#snapshotTimer);
  }

  #changes(): number {
    return this.#db.number('SELECT total_changes()');
  }

  #poll(): void {
    this.#quietTimer = undefined;
    const changes = this.#changes();
    if (changes !== this.#changesAt.poll) {
      this.#changesAt.poll = changes;
      this.watch();
    } else if (changes !== this.#changesAt.checkpoint) {
      // SillyTavern's own backup zips the live files, so the main database file should hold everything.
      this.#db.exec('PRAGMA wal_checkpoint(TRUNCATE)');
      this.#changesAt.checkpoint = changes;
      this.#snapshotTimer ??= setTimeout(
        () => guarded('taking a snapshot', () => this.snapshotIfChanged()),
        Math.max(0, this.#snapshotDueAt - Date.now()),
      ).unref();
    }
  }
}
