import fs from 'node:fs';
import path from 'node:path';
import { SNAPSHOT_REASONS, type Snapshot } from '../../shared/contract/subjects/backup-routes';
import { nextSnapshotTime } from '../../shared/core/backup/snapshot-times';
import { snapshotsToKeep } from '../../shared/core/backup/snapshots-to-keep';
import type { Database } from '../../shared/core/db/database';
import { uploadNamesIn } from '../../shared/core/ports/uploads';
import { guarded } from '../host/log';
import { usedBytes } from './compaction';
import { diskFaultOf, requireRoom } from './disk-room';
import { moveDurably, namesIn, writeDurably } from './durable-file';
import { type StoragePaths, timeInName } from './paths';

const NAME = /^((\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d)-(\d{3})Z-([a-z-]+))\.db$/;

/** Copies of the database. Each is `<id>.db`, with the names of the uploads that it needs in `<id>.files`. */
export class Snapshots {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Newest first. */
  list(): Snapshot[] {
    return namesIn(this.#folder)
      .sort()
      .reverse()
      .flatMap((name) => this.#describe(name) ?? []);
  }

  take(db: Database, reason: Snapshot['reason']): Snapshot {
    const id = `${timeInName(nextSnapshotTime(this.list()))}-${reason}`;
    try {
      requireRoom(this.#folder, usedBytes(db));
      writeDurably(this.#path(id, 'files'), uploadNamesIn(db).join('\n'));
      // Unlike a copy of the file, this reads every row, so damage never displaces a sound snapshot.
      db.run('VACUUM INTO ?', this.#path(id, 'part'));
      moveDurably(this.#path(id, 'part'), this.#path(id, 'db'));
    } catch (error) {
      // The disk is examined now, while the unfinished file still fills it.
      throw diskFaultOf(error, this.#folder) ?? error;
    } finally {
      guarded('deleting old snapshots', () => this.#prune());
    }
    return this.#describe(`${id}.db`) as Snapshot;
  }

  remove({ id }: Snapshot): void {
    for (const extension of ['db', 'files']) fs.rmSync(this.#path(id, extension), { force: true });
  }

  databaseOf({ id }: Snapshot): string {
    return this.#path(id, 'db');
  }

  filesOf({ id }: Snapshot): string[] {
    const list = this.#path(id, 'files');
    return fs.existsSync(list) ? fs.readFileSync(list, 'utf8').split('\n').filter(Boolean) : [];
  }

  #path(id: string, extension: string): string {
    return path.join(this.#folder, `${id}.${extension}`);
  }

  #describe(name: string): Snapshot | undefined {
    const [, id, hour, minute, second, millisecond, word] = NAME.exec(name) ?? [];
    const reason = SNAPSHOT_REASONS.find((known) => known === word);
    if (!id || !reason) return undefined;
    const takenAt = `${hour}:${minute}:${second}.${millisecond}Z`;
    return { id, reason, takenAt, bytes: fs.statSync(this.#path(id, 'db')).size };
  }

  /** Deletes old snapshots and the leftovers of interrupted ones, but no file that the user put here. */
  #prune(): void {
    const kept = new Set([...snapshotsToKeep(this.list())].map(({ id }) => id));
    for (const name of namesIn(this.#folder)) {
      const id = name.replace(/\.(db|files|part).*$/, '');
      if (NAME.test(`${id}.db`) && !kept.has(id)) fs.rmSync(path.join(this.#folder, name), { recursive: true });
    }
  }
}

/** A missing database is a fault, not a first start, if snapshots or damaged files show that there was one. */
export const hadDatabase = ({ snapshots, damaged }: StoragePaths): boolean =>
  new Snapshots(snapshots).list().length > 0 || namesIn(damaged).length > 0;
