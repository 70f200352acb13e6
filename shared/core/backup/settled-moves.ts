import type { MoveStatus } from '../../contract/subjects/move-routes';
import type { Database } from '../db/database';

/** Every other row that a user makes belongs to a row of one of these. */
const ROOT_TABLES = ['Lorebooks', 'Worlds', 'NativeHistory'];

export function moveStatus(db: Database, stateId: string): MoveStatus {
  return {
    isSettled: db.get('SELECT 1 FROM SettledPageLibraries WHERE stateId = ?', stateId) !== undefined,
    isEmpty: ROOT_TABLES.every((table) => db.get(`SELECT 1 FROM ${table} LIMIT 1`) === undefined),
  };
}

export function settleMove(db: Database, stateId: string): void {
  db.run('INSERT OR IGNORE INTO SettledPageLibraries (stateId) VALUES (?)', stateId);
}

/** Without this, restoring an earlier backup would have the page's library offered, or moved, a second time. */
export function carrySettledMoves(previous: Database, next: Database): void {
  for (const stateId of previous.column<string>('SELECT stateId FROM SettledPageLibraries')) settleMove(next, stateId);
}
