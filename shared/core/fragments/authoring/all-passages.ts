// Reads sealed text, so only a pack and the author's view may call it.
import type { Database } from '../../db/database';
import type { FragmentRow } from '../fragment-rows';

/** The texts from index `from` and before index `to`, as they are stored, whether or not anyone has revealed them. */
export function allPassages(db: Database, row: FragmentRow, from = 0, to = row.totalChunks): string[] {
  return db.column<string>(
    'SELECT text FROM FragmentChunks WHERE id >= ? AND id < ? ORDER BY id',
    row.firstChunkId + from,
    row.firstChunkId + Math.min(to, row.totalChunks),
  );
}
