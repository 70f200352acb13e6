import { compact, uniqBy } from 'lodash-es';
import { SNAPSHOT_REASONS, type Snapshot } from '../../contract/subjects/backup-routes';

const KEPT_FOR_EACH_REASON = 3;
const DAYS_KEPT = 5;
/** For how long after it the last snapshot from before an upgrade or a restore is kept whatever its size. */
const ROLLBACK_KEPT_MS = 14 * 24 * 60 * 60_000;
/** The spare snapshots may take this much between them, or as much as the newest one if that is more. */
export const SPARE_BYTES = 4 * 2 ** 20;

/**
 * Picks the snapshots that a home keeps, from those given newest first. Some are kept whatever their size: the last
 * automatic one of two days, the latest that the user took, the one before a recent upgrade or restore, and each
 * library that a move has replaced. The rest are spare, and kept while they fit.
 */
export function snapshotsToKeep(snapshots: readonly Snapshot[]): Set<Snapshot> {
  const [newest] = snapshots;
  if (!newest) return new Set();
  const takenFor = (wanted: Snapshot['reason']) => snapshots.filter(({ reason }) => reason === wanted);
  const daily = uniqBy(takenFor('automatic'), ({ takenAt }) => takenAt.slice(0, 10)).slice(0, DAYS_KEPT);
  const forRollback = [takenFor('before-migration')[0], takenFor('before-restore')[0]].filter(
    (snapshot) => snapshot && Date.parse(newest.takenAt) - Date.parse(snapshot.takenAt) < ROLLBACK_KEPT_MS,
  );
  const manual = takenFor('manual').slice(0, KEPT_FOR_EACH_REASON);
  const kept = new Set(compact([...daily.slice(0, 2), ...manual, ...forRollback, ...takenFor('before-move')]));

  const latest = SNAPSHOT_REASONS.flatMap((reason) => takenFor(reason).slice(0, KEPT_FOR_EACH_REASON));
  let room = Math.max(SPARE_BYTES, newest.bytes);
  for (const spare of [...daily, ...latest]) {
    if (kept.has(spare) || spare.bytes > room) continue;
    kept.add(spare);
    room -= spare.bytes;
  }
  return kept;
}
