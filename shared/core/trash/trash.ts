import { uniq } from 'lodash-es';
import type { TrashItem } from '../../contract/subjects/trash-routes';
import { eraseFromSteps } from '../books/erase-from-steps';
import type { CoreContext } from '../ports/context';
import { findTrashRow, readTrashRow, searchTrash, type TrashRow, toItem } from './trash-rows';
import { eraseBook, eraseEntry, restoreBook, restoreEntries } from './trashed-books';
import {
  eraseCampaign,
  eraseFragment,
  eraseWorld,
  restoreCampaign,
  restoreFragment,
  restoreWorld,
} from './trashed-worlds';

type Action = (context: CoreContext, row: TrashRow) => void;

/** In this order, as a campaign and a fragment need their world. Entries, which need their book, follow. */
const RESTORERS: readonly (readonly [TrashItem['kind'], Action])[] = [
  ['world', restoreWorld],
  ['campaign', restoreCampaign],
  ['fragment', restoreFragment],
  ['book', restoreBook],
];

const ERASERS: Readonly<Record<TrashItem['kind'], Action>> = {
  world: eraseWorld,
  campaign: eraseCampaign,
  fragment: eraseFragment,
  book: eraseBook,
  entry: eraseEntry,
};

function restore(context: CoreContext, rows: readonly TrashRow[]): void {
  const ofKind = (wanted: TrashItem['kind']) => rows.filter(({ kind }) => kind === wanted);
  context.db.transaction(() => {
    for (const [kind, restoreOne] of RESTORERS) {
      for (const row of ofKind(kind)) {
        restoreOne(context, row);
        context.db.run('DELETE FROM Trash WHERE id = ?', row.id);
        context.announce('trash.changed', {});
      }
    }
    restoreEntries(context, ofKind('entry'));
  });
}

export function restoreFromTrash(context: CoreContext, id: number): TrashItem {
  const row = findTrashRow(context.db, id);
  restore(context, [row]);
  return toItem(row);
}

/** Returns how many items were restored. */
export function restoreMany(
  context: CoreContext,
  { ids, query = '' }: { ids?: readonly number[]; query?: string },
): number {
  const { db } = context;
  const rows = ids ? uniq(ids).flatMap((id) => readTrashRow(db, id) ?? []) : searchTrash(db, query);
  restore(context, rows);
  return rows.length;
}

function deletePermanently(context: CoreContext, rows: readonly TrashRow[]): void {
  const { db } = context;
  db.transaction(() => {
    eraseFromSteps(
      db,
      rows.filter(({ book }) => book !== ''),
    );
    for (const row of rows) {
      ERASERS[row.kind](context, row);
      db.run('DELETE FROM Trash WHERE id = ?', row.id);
    }
    if (rows.some(({ worldId }) => worldId !== null)) context.uploads.sweep();
    context.announce('trash.changed', {});
  });
}

export function removeFromTrash(context: CoreContext, id: number): TrashItem {
  const row = findTrashRow(context.db, id);
  deletePermanently(context, [row]);
  return toItem(row);
}

/** Returns how many items were deleted. */
export function emptyTrash(context: CoreContext): number {
  const rows = searchTrash(context.db, '');
  deletePermanently(context, rows);
  return rows.length;
}
