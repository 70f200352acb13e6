// The only code that reads passages' text for a player. It returns nothing past a row's progress.
import { inRange, sortBy } from 'lodash-es';
import type { Passage, PassageText } from '../../fragments/fragment';
import { progressOf } from '../../fragments/progress';
import { cleanMarkdown } from '../../text/markdown/clean-markdown';
import type { Database } from '../db/database';
import type { FragmentRow } from './fragment-rows';

/**
 * The revealed passages from index `from` and before index `to`. Those of an earlier release or a pack may be stored
 * with hidden comments and addresses, which go no further than here.
 */
export function revealedRange(db: Database, row: FragmentRow, from = 0, to = row.revealedChunks): PassageText[] {
  const start = row.firstChunkId + Math.max(0, from);
  const end = row.firstChunkId + Math.min(to, row.revealedChunks);
  return db
    .all<{ id: number; text: string }>(
      'SELECT id, text FROM FragmentChunks WHERE id >= ? AND id < ? ORDER BY id',
      start,
      end,
    )
    .map(({ id, text }) => ({ index: id - row.firstChunkId, text: cleanMarkdown(text).trim() }));
}

/** The passages with these ids, in that order, without those that are not revealed in one of the rows. */
export function revealedPassages(db: Database, rows: readonly FragmentRow[], chunkIds: readonly number[]): Passage[] {
  return chunkIds.flatMap((chunkId) => {
    const row = rows.find(({ firstChunkId, totalChunks }) => inRange(chunkId - firstChunkId, totalChunks));
    if (!row) return [];
    const index = chunkId - row.firstChunkId;
    const { percent, certainty } = progressOf(row.revealedChunks, row.totalChunks);
    const about = { chunkId, fragmentId: row.id, title: row.title, percent, certainty };
    return revealedRange(db, row, index, index + 1).map((passage) => ({ ...about, ...passage }));
  });
}

const PAGE_SIZE = 1000;

/** One page of revealed passages, starting after the id `after`. */
export function revealedPage(db: Database, rows: readonly FragmentRow[], after: number) {
  const chunks: { id: number; text: string }[] = [];
  for (const row of sortBy(rows, 'firstChunkId')) {
    const from = Math.max(0, after + 1 - row.firstChunkId);
    for (const { index, text } of revealedRange(db, row, from, from + PAGE_SIZE - chunks.length)) {
      chunks.push({ id: row.firstChunkId + index, text });
    }
  }
  return { chunks, next: chunks[PAGE_SIZE - 1]?.id ?? null };
}
