// How much room earlier versions and undo steps may take. Both limits follow the size of what is edited, so that a
// large book keeps enough to undo an edit, and a small one does not grow to many times its size.
import type { Database } from '../db/database';

export const STEPS_KEPT = 30;
/** The undo steps may always take this much, and so may one book's history. */
export const MIN_LIMIT_BYTES = 2 ** 20;
/** The history's limit is this many versions of each edited entry, and the steps' this many of the largest step. */
export const COPIES = 3;
/** About what SQLite adds to a row's text: the book's uuid, the times and an index entry. */
export const ROW_BYTES = 128;
/** What a trim frees beyond the excess, at least. It is small because a home may have to upload every changed page. */
const MIN_HEADROOM_BYTES = 8 * 1024;

const VERSION_BYTES = `octet_length(fields) + ${ROW_BYTES}`;

const encoder = new TextEncoder();

/** What a row with this text counts towards a limit. */
export const rowBytes = (text: string): number => encoder.encode(text).length + ROW_BYTES;

/** Deletes the oldest steps past the limits. */
export function trimSteps(db: Database): void {
  db.run(
    `DELETE FROM Steps WHERE id IN (
       SELECT id FROM (SELECT id, count() OVER newer AS steps, sum(bytes) OVER newer AS total FROM Steps
                       WINDOW newer AS (ORDER BY id DESC))
       WHERE steps > ? OR total > (SELECT max(?, ? * max(bytes)) FROM Steps))`,
    ...[STEPS_KEPT, MIN_LIMIT_BYTES, COPIES],
  );
}

function measureRoom(db: Database, book: string): { limit: number; room: number } {
  const { used, oneOfEach } = db.get(
    `SELECT total(used) AS used, total(largest) AS oneOfEach FROM (
       SELECT sum(${VERSION_BYTES}) AS used, max(${VERSION_BYTES}) AS largest
       FROM EntryHistory WHERE lorebookUuid = ? GROUP BY uid)`,
    book,
  ) as { used: number; oneOfEach: number };
  const limit = Math.max(MIN_LIMIT_BYTES, COPIES * oneOfEach);
  return { limit, room: limit - used };
}

/** Versions go oldest first, those whose text lives on in the next version before the others, and no entry's latest. */
function deleteVersions(db: Database, book: string, bytes: number): void {
  db.run(
    `DELETE FROM EntryHistory WHERE id IN (
       SELECT id FROM (
         SELECT id, sum(bytes) OVER (ORDER BY textChanged, id) - bytes AS freedBefore FROM (
           SELECT id, textChanged, ${VERSION_BYTES} AS bytes FROM EntryHistory WHERE lorebookUuid = ?
             AND id NOT IN (SELECT max(id) FROM EntryHistory WHERE lorebookUuid = ? GROUP BY uid)))
       WHERE freedBefore < ?)`,
    ...[book, book, bytes],
  );
}

/** Brings a book's history within its limit, with room for about `wantedBytes` more if anything has to go. */
export function trimHistory(db: Database, book: string, wantedBytes = 0): void {
  const { limit, room } = measureRoom(db, book);
  const headroom = Math.max(MIN_HEADROOM_BYTES, Math.min(wantedBytes, limit / 8));
  if (room < 0) deleteVersions(db, book, Math.ceil(headroom - room));
  db.run('UPDATE Lorebooks SET historyRoom = ? WHERE uuid = ?', room < 0 ? measureRoom(db, book).room : room, book);
}

/** Call once for each edit that added versions. The history is measured only when its known room is used up. */
export function spendHistoryRoom(db: Database, book: string, bytes: number): void {
  const spend = 'UPDATE Lorebooks SET historyRoom = historyRoom - ? WHERE uuid = ?';
  db.run(spend, bytes, book);
  if (db.number('SELECT historyRoom FROM Lorebooks WHERE uuid = ?', book) >= 0) return;
  trimHistory(db, book, bytes);
  // A library from before the limits loses its surplus steps at its first edit, not only at its next bulk edit.
  trimSteps(db);
}
