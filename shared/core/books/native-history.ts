import type { NativeHistoryItem, NativeVersion } from '../../contract/subjects/native-history-routes';
import type { Database } from '../db/database';
import type { Handlers } from '../routing/handler';
import { VERSIONS_KEPT } from './history';
import { COPIES, MIN_LIMIT_BYTES, ROW_BYTES } from './size-limits';

const OF_ENTRY = 'book = ? AND uid = ? AND deletion IS NULL';
/** All rows but the deleted entries themselves, which are all that is left of those. */
export const EARLIER_NATIVE_VERSIONS = 'NativeHistory WHERE deletion IS NOT id';

function add(db: Database, book: string, item: NativeHistoryItem): void {
  const { uid } = item;
  if (item.kind === 'returned') {
    const deletion = db.number('SELECT max(deletion) FROM NativeHistory WHERE book = ? AND uid = ?', book, uid);
    db.run('DELETE FROM NativeHistory WHERE id = ?', deletion);
    const update = 'UPDATE NativeHistory SET deletion = NULL, uid = ? WHERE book = ? AND uid = ? AND deletion = ?';
    db.run(update, item.as, book, uid, deletion);
    return;
  }
  const insert = 'INSERT INTO NativeHistory (book, uid, replacedAt, entry) VALUES (?, ?, ?, ?)';
  const id = db.run(insert, book, uid, item.replacedAt, JSON.stringify(item.entry)).lastInsertRowid;
  const surplus = `SELECT id FROM NativeHistory WHERE ${OF_ENTRY} ORDER BY id DESC LIMIT -1 OFFSET ${VERSIONS_KEPT}`;
  db.run(`DELETE FROM NativeHistory WHERE id IN (${surplus})`, book, uid);
  if (item.kind === 'deleted') db.run(`UPDATE NativeHistory SET deletion = ? WHERE ${OF_ENTRY}`, id, book, uid);
}

/** Keeps a book's history within a library book's limit. The oldest versions go, but no entry's latest. */
function trim(db: Database, book: string): void {
  db.run(
    `WITH Versions AS (
       SELECT id, octet_length(entry) + ${ROW_BYTES} AS bytes, id = max(id) OVER (PARTITION BY uid, deletion) AS isLatest
       FROM NativeHistory WHERE book = ?),
     Latest AS (SELECT total(bytes) AS bytes FROM Versions WHERE isLatest)
     DELETE FROM NativeHistory WHERE id IN (
       SELECT id FROM (SELECT id, sum(bytes) OVER (ORDER BY id DESC) AS total FROM Versions WHERE NOT isLatest)
       WHERE total > (SELECT max(?, ? * bytes) - bytes FROM Latest))`,
    ...[book, MIN_LIMIT_BYTES, COPIES],
  );
}

function versionsWhere(db: Database, condition: string, ...values: (string | number)[]): NativeVersion[] {
  const select = `SELECT id, uid, replacedAt, entry FROM NativeHistory WHERE ${condition} ORDER BY id DESC`;
  return db
    .all<Omit<NativeVersion, 'entry'> & { entry: string }>(select, ...values)
    .map((row) => ({ ...row, entry: JSON.parse(row.entry) }));
}

export const nativeHistoryHandlers = {
  addNativeHistory({ body: { book, items } }, { db }) {
    db.transaction(() => {
      for (const item of items) add(db, book, item);
      trim(db, book);
    });
    return {};
  },
  nativeHistory: ({ query: { book, uid } }, { db }) =>
    uid === undefined ? versionsWhere(db, 'book = ? AND deletion = id', book) : versionsWhere(db, OF_ENTRY, book, uid),
  moveNativeHistory({ body: { book, to } }, { db }) {
    db.run('UPDATE NativeHistory SET book = ? WHERE book = ?', to, book);
    return {};
  },
  clearNativeHistory({ query: { book } }, { db }) {
    db.run('DELETE FROM NativeHistory WHERE book = ?', book);
    return {};
  },
} satisfies Partial<Handlers>;
