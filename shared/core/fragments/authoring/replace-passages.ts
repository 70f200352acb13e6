import { isEqual } from 'lodash-es';
import { indexAfter, neededAfter, openAfter, type Splice } from '../../../fragments/authoring/splice';
import type { Database } from '../../db/database';
import type { CoreContext } from '../../ports/context';
import { OUTDATED_READING } from '../extractions';
import type { FragmentRow } from '../fragment-rows';
import { insertPassages } from '../seal';
import { indexRevealed } from '../search';
import { allPassages } from './all-passages';
import { noteMove } from './passage-moves';

/** Turns a count of passages from the start of the fragment into the count after the edit. */
type Recount = (count: number) => number;

export interface Replacement {
  readonly from: number;
  readonly removed: number;
  readonly passages: readonly string[];
  /** What is open afterwards, where that is not `openAfter`. */
  readonly recount?: Recount;
  /** The campaigns that get inserted passages if their open ones end just there. */
  readonly openIn?: readonly (number | null)[];
}

function recountColumn(db: Database, table: string, column: string, fragmentId: number, recount: Recount): void {
  const query = `SELECT rowid AS rowId, ${column} AS count FROM ${table} WHERE fragmentId = ?`;
  for (const { rowId, count } of db.all<{ rowId: number; count: number }>(query, fragmentId)) {
    if (recount(count) !== count) db.run(`UPDATE ${table} SET ${column} = ? WHERE rowid = ?`, recount(count), rowId);
  }
}

/** Opens inserted passages as part of the turn that stopped just before them. */
function extendLastTurn(db: Database, { id, campaignId }: FragmentRow, { from, added }: Splice): void {
  const scope = 'fragmentId = ? AND campaignId IS ?';
  const values = [from + added, from, id, campaignId];
  db.run(`UPDATE FragmentProgress SET revealedChunks = ? WHERE revealedChunks = ? AND ${scope}`, ...values);
  db.run(
    `UPDATE FragmentTurns SET chunksAfter = ?
     WHERE chunksAfter = ? AND id = (SELECT max(id) FROM FragmentTurns WHERE ${scope} AND undoneAt IS NULL)`,
    ...values,
  );
}

const unindex = (db: Database, { firstChunkId, indexedChunks }: FragmentRow, from: number, to: number) =>
  db.run(
    'DELETE FROM ChunkSearch WHERE rowid >= ? AND rowid < ?',
    firstChunkId + from,
    firstChunkId + Math.min(to, indexedChunks),
  );

/** The passages keep their ids, so the others need not be indexed, embedded or uploaded again. */
function rewriteInPlace(context: CoreContext, row: FragmentRow, { from, passages }: Replacement): void {
  const { db } = context;
  for (const [at, text] of passages.entries())
    db.run('UPDATE FragmentChunks SET text = ? WHERE id = ?', text, row.firstChunkId + from + at);
  const to = Math.min(from + passages.length, row.indexedChunks);
  unindex(db, row, from, to);
  indexRevealed(context, { ...row, indexedChunks: from, revealedChunks: to });
}

/** The Lorekeeper's answers follow their sources. A dropped source keeps its old id, which leads nowhere. */
function moveSources(db: Database, row: FragmentRow, splice: Splice, firstChunkId: number): void {
  const moved = (chunkId: number) => {
    const before = chunkId - row.firstChunkId;
    const after = before >= 0 && before < row.totalChunks ? indexAfter(before, splice) : undefined;
    return after === undefined ? chunkId : firstChunkId + after;
  };
  const citing = 'SELECT id, chunkIds FROM Exchanges JOIN ExchangeNeeds ON exchangeId = id WHERE fragmentId = ?';
  for (const { id, chunkIds } of db.all<{ id: number; chunkIds: string }>(citing, row.id))
    db.run('UPDATE Exchanges SET chunkIds = ? WHERE id = ?', JSON.stringify(JSON.parse(chunkIds).map(moved)), id);
}

/** Call it once the progress has been recounted. */
function storeUnderNewIds(context: CoreContext, row: FragmentRow, splice: Splice, added: readonly string[]): void {
  const { db } = context;
  const passages = [
    ...allPassages(db, row, 0, splice.from),
    ...added,
    ...allPassages(db, row, splice.from + splice.removed),
  ];
  unindex(db, row, 0, row.totalChunks);
  db.run('DELETE FROM FragmentChunks WHERE fragmentId = ?', row.id);
  db.run('UPDATE Fragments SET totalChunks = ?, indexedChunks = 0 WHERE id = ?', passages.length, row.id);
  const firstChunkId = insertPassages(context, row.id, passages);
  noteMove(db, row, splice);
  moveSources(db, row, splice, firstChunkId);
  const revealedChunks = db.number('SELECT max(revealedChunks) FROM FragmentProgress WHERE fragmentId = ?', row.id);
  indexRevealed(context, { ...row, firstChunkId, totalChunks: passages.length, indexedChunks: 0, revealedChunks });
}

const withoutSpaces = (passages: readonly string[]) => passages.join('').replace(/\s+/g, '');

/** What a model read in the old words is forgotten, so that the map says nothing that the text no longer does. */
function moveMapReadings(db: Database, fragmentId: number, splice: Splice, wordsChanged: boolean): void {
  const readings = db.all<{ upTo: number; findings: string }>(
    'SELECT upTo, findings FROM MapReadings WHERE fragmentId = ? AND upTo > ? ORDER BY upTo',
    fragmentId,
    splice.from,
  );
  db.run('DELETE FROM MapReadings WHERE fragmentId = ? AND upTo > ?', fragmentId, splice.from);
  // A reading covers the passages since the one before it.
  let start = splice.from;
  for (const { upTo, findings } of readings) {
    const isOutdated = wordsChanged && start < splice.from + splice.removed;
    const values = [fragmentId, neededAfter(upTo, splice), isOutdated ? OUTDATED_READING : findings];
    db.run('REPLACE INTO MapReadings (fragmentId, upTo, findings) VALUES (?, ?, ?)', ...values);
    start = upTo;
  }
}

/** Replaces a run of passages, and brings along everything that counts or names them. */
export function replacePassages(context: CoreContext, row: FragmentRow, replacement: Replacement): void {
  const { db } = context;
  const { from, removed, passages } = replacement;
  const splice = { from, removed, added: passages.length };
  const { recount = (count) => openAfter(count, splice) } = replacement;
  const before = allPassages(db, row, from, from + removed);
  if (isEqual(before, passages)) return;
  db.transaction(() => {
    recountColumn(db, 'FragmentProgress', 'revealedChunks', row.id, recount);
    recountColumn(db, 'FragmentTurns', 'chunksBefore', row.id, recount);
    recountColumn(db, 'FragmentTurns', 'chunksAfter', row.id, recount);
    recountColumn(db, 'ExchangeNeeds', 'chunks', row.id, (count) => neededAfter(count, splice));
    if (removed === 0)
      for (const campaignId of replacement.openIn ?? []) extendLastTurn(db, { ...row, campaignId }, splice);
    moveMapReadings(db, row.id, splice, withoutSpaces(before) !== withoutSpaces(passages));
    if (removed === passages.length) rewriteInPlace(context, row, replacement);
    else storeUnderNewIds(context, row, splice, passages);
    db.run('UPDATE Fragments SET revision = revision + 1 WHERE id = ?', row.id);
    context.announce('fragment.edited', { id: row.id, worldId: row.worldId });
  });
}

/** For the same text read again, as in another encoding. Each campaign keeps its share of it, rounded down. */
export function replaceAllPassages(context: CoreContext, row: FragmentRow, passages: readonly string[]): void {
  const recount = (count: number) => Math.floor((count * passages.length) / row.totalChunks);
  replacePassages(context, row, { from: 0, removed: row.totalChunks, passages, recount });
}
