import type { Snapshot } from '../../contract/subjects/backup-routes';

/** The least time between two automatic snapshots. */
export const SNAPSHOT_EVERY_MS = 10 * 60_000;

/** Now, but after the newest snapshot even if the clock is behind that. Otherwise the new one would be pruned first. */
export function nextSnapshotTime([newest]: readonly Snapshot[]): Date {
  return new Date(Math.max(Date.now(), newest ? Date.parse(newest.takenAt) + 1 : 0));
}
