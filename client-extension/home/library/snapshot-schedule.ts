import { SNAPSHOT_EVERY_MS } from '../../../shared/core/backup/snapshot-times';
import { snapshotsToKeep } from '../../../shared/core/backup/snapshots-to-keep';
import { storedBytesOf } from '../server-files/layers';
import type { Contents, StoredSnapshot } from '../server-files/manifest';

const DAY_MS = 24 * 60 * 60_000;
/** A separate snapshot uploads the whole library, so a large library gets one less often. */
const SEPARATE_BYTES_PER_DAY = 4 * 2 ** 20;

/** Newest first. The newest separate one always stays, since it alone outlives damage to the library's base. */
export function keptSnapshots(snapshots: readonly StoredSnapshot[]): StoredSnapshot[] {
  const kept = snapshotsToKeep(snapshots);
  const separate = snapshots.find(({ isSeparate }) => isSeparate);
  return snapshots.filter((snapshot) => kept.has(snapshot) || snapshot === separate);
}

/** The automatic snapshot that is due after a write, if any. */
export function dueSnapshot({ snapshots, database }: Contents): 'shared' | 'separate' | undefined {
  const ageOf = (snapshot?: StoredSnapshot) => (snapshot ? Date.now() - Date.parse(snapshot.takenAt) : Infinity);
  if (snapshots.length === 0) return 'shared';
  if (ageOf(snapshots[0]) < SNAPSHOT_EVERY_MS) return undefined;
  const days = Math.max(1, storedBytesOf(database?.layers ?? []) / SEPARATE_BYTES_PER_DAY);
  return ageOf(snapshots.find(({ isSeparate }) => isSeparate)) >= days * DAY_MS ? 'separate' : 'shared';
}
