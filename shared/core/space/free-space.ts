import type { SpaceToFree, SpaceUsage } from '../../contract/subjects/space-routes';
import { EARLIER_NATIVE_VERSIONS } from '../books/native-history';
import { trimHistory, trimSteps } from '../books/size-limits';
import type { Database } from '../db/database';
import type { CoreContext } from '../ports/context';
import { measureUsage } from './usage';

function deleteRows(db: Database, { history, undo }: SpaceToFree): void {
  if (history) db.exec(`DELETE FROM EntryHistory; DELETE FROM ${EARLIER_NATIVE_VERSIONS}`);
  if (undo) db.run('DELETE FROM Steps');
  trimSteps(db);
  for (const book of db.column<string>('SELECT DISTINCT lorebookUuid FROM EntryHistory')) trimHistory(db, book);
}

function keepOnlyNewestSnapshot({ ports: { snapshots }, uploads }: CoreContext): void {
  // What a move replaced is a library of its own, of which this is the only copy.
  const versions = snapshots.list().filter(({ reason }) => reason !== 'before-move');
  for (const snapshot of versions.slice(1)) snapshots.remove(snapshot);
  uploads.sweep();
}

export function freeSpace(context: CoreContext, chosen: SpaceToFree): SpaceUsage & { freed: number } {
  // Measuring opens the library, so no snapshot is deleted while it is damaged.
  const before = measureUsage(context);
  // Snapshots go first, because on a full disk every other step needs the room that they leave.
  if (chosen.snapshots) keepOnlyNewestSnapshot(context);
  context.db.transaction(() => deleteRows(context.db, chosen));
  context.uploads.sweep();
  context.ports.space.compact();
  if (chosen.snapshots) {
    context.ports.snapshots.take('automatic');
    keepOnlyNewestSnapshot(context);
  }
  const after = measureUsage(context);
  return { ...after, freed: Math.max(0, before.total - after.total) };
}
