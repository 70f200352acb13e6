import type { Database } from '../db/database';

/** How far the counters skip when the replaced library is damaged, so that its own counters cannot be read. */
const SKIP_AHEAD = { ids: 1000, revisions: 1_000_000 };

function raiseSequence(db: Database, table: string, atLeast: number): void {
  const seq = Math.max(atLeast, db.number('SELECT seq FROM sqlite_sequence WHERE name = ?', table));
  db.run('DELETE FROM sqlite_sequence WHERE name = ?', table);
  db.run('INSERT INTO sqlite_sequence (name, seq) VALUES (?, ?)', table, seq);
}

function carryFrom(previous: Database, next: Database): void {
  for (const { name, seq } of previous.all<{ name: string; seq: number }>('SELECT name, seq FROM sqlite_sequence')) {
    raiseSequence(next, name, seq);
  }
  type Row = { uuid: string; revision: number; nextUid: number };
  for (const { uuid, revision, nextUid } of previous.all<Row>('SELECT uuid, revision, nextUid FROM Lorebooks')) {
    const raise = 'UPDATE Lorebooks SET revision = max(revision, ?), nextUid = max(nextUid, ?) WHERE uuid = ?';
    next.run(raise, revision, nextUid, uuid);
  }
}

function skipAhead(db: Database): void {
  const { ids, revisions } = SKIP_AHEAD;
  for (const table of db.column<string>("SELECT name FROM sqlite_schema WHERE sql LIKE '%AUTOINCREMENT%'")) {
    raiseSequence(db, table, db.number('SELECT seq FROM sqlite_sequence WHERE name = ?', table) + ids);
  }
  db.run('UPDATE Lorebooks SET revision = revision + ?, nextUid = nextUid + ?', revisions, ids);
}

/**
 * Chats and open pages remember ids and revisions of the library that a restore replaces. So the restored one
 * never gives those ids out again, and all its entries count as changed since any revision that a page holds.
 */
export function carryCounters(previous: Database | undefined, next: Database): void {
  next.transaction(() => {
    if (previous) carryFrom(previous, next);
    else skipAhead(next);
    next.exec(`
      UPDATE Lorebooks SET revision = revision + 1, orderRevision = revision + 1;
      UPDATE LoreEntries SET revision = (SELECT revision FROM Lorebooks WHERE uuid = lorebookUuid);
    `);
  });
}
