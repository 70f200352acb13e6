import type { EntryVersion } from '../../contract/subjects/entry-routes';
import type { Entry } from '../../lore/entry';
import { BURST_MS, losesText } from '../../lore/versions';
import type { Database } from '../db/database';
import type { CoreContext } from '../ports/context';
import { type EntryRow, packFields, unpackEntry } from './entry-rows';
import { rowBytes } from './size-limits';

export const VERSIONS_KEPT = 50;

const OF_ENTRY = 'FROM EntryHistory WHERE lorebookUuid = ? AND uid = ?';
/**
 * One row at a time. After each statement that may write several, such as `INSERT … SELECT` or a `DELETE` of a range,
 * SQLite walks the transaction's journal. Once for each entry of a bulk edit, that takes quadratic time.
 */
const INSERT =
  'INSERT INTO EntryHistory (lorebookUuid, uid, savedAt, burstEndsAt, fields, textChanged) VALUES (?, ?, ?, ?, ?, ?)';

function isBurstRunning(context: CoreContext, book: string, uid: number): boolean {
  const [endsAt = ''] = context.db.column<string>(`SELECT burstEndsAt ${OF_ENTRY} ORDER BY id DESC LIMIT 1`, book, uid);
  return context.timestamp() < endsAt;
}

/**
 * Adds the stored version, which `next` differs from, to the entry's history, and returns how many bytes that took.
 * A burst of saves adds only the one before it.
 */
export function keepVersion(context: CoreContext, book: string, row: EntryRow, next: Entry, inBurst: boolean): number {
  const { db } = context;
  const replaced = unpackEntry(row.uid, row.fields);
  // A change of `displayIndex` alone adds no version, because dragging one entry renumbers many.
  const { displayIndex } = replaced;
  if (next.displayIndex !== displayIndex && packFields({ ...next, displayIndex }) === row.fields) return 0;
  if (inBurst && isBurstRunning(context, book, row.uid) && !losesText(replaced.content, next.content)) return 0;
  db.run(
    INSERT,
    ...[book, row.uid, row.updatedAt, inBurst ? context.timestamp(BURST_MS) : '', row.fields],
    replaced.content !== next.content,
  );
  const newestSurplus = `SELECT id ${OF_ENTRY} ORDER BY id DESC LIMIT 1 OFFSET ${VERSIONS_KEPT}`;
  const surplusUpTo = db.number(newestSurplus, book, row.uid);
  if (surplusUpTo > 0) db.run(`DELETE ${OF_ENTRY} AND id <= ?`, book, row.uid, surplusUpTo);
  return rowBytes(row.fields);
}

/** An entry's earlier versions, newest first. */
export function entryHistory(db: Database, book: string, uid: number): EntryVersion[] {
  type Row = Omit<EntryVersion, 'entry'> & { fields: string };
  return db
    .all<Row>(`SELECT id, savedAt, fields ${OF_ENTRY} ORDER BY id DESC`, book, uid)
    .map(({ id, savedAt, fields }) => ({ id, savedAt, entry: unpackEntry(uid, fields) }));
}

export function copyHistory(
  db: Database,
  from: { book: string; uid: number },
  to: { book: string; uid: number },
): void {
  type Row = { savedAt: string; fields: string; textChanged: number };
  const versions = db.all<Row>(`SELECT savedAt, fields, textChanged ${OF_ENTRY} ORDER BY id`, from.book, from.uid);
  if (versions.length === 0) return;
  for (const { savedAt, fields, textChanged } of versions)
    db.run(INSERT, to.book, to.uid, savedAt, '', fields, textChanged);
  // The book's next edit measures its history.
  db.run('UPDATE Lorebooks SET historyRoom = 0 WHERE uuid = ?', to.book);
}

export function deleteHistory(db: Database, book: string, uid: number): void {
  db.run(`DELETE ${OF_ENTRY}`, book, uid);
}
