import type { Database } from '../db/database';

export const REQUESTS_KEPT = 1000;
/** Up to this many bytes, an answer is kept for as long as its request is. */
const SMALL_ANSWER_BYTES = 4096;
/** The oldest of the larger answers are dropped once they take more than this between them. */
export const LARGE_ANSWERS_BYTES = 4 * 2 ** 20;
/** Stored in place of a dropped answer. The row stays, so that its request still does not run again. */
const DROPPED = '';

/** `undefined` for a request that is not in the log. A logged one lacks `answer` if that was too large to keep. */
export function findAnswer(db: Database, request: string): { readonly answer?: unknown } | undefined {
  const [json] = db.column<string>('SELECT answer FROM Answers WHERE request = ?', request);
  if (json === undefined) return undefined;
  return json === DROPPED ? {} : { answer: JSON.parse(json) };
}

function dropOldLargeAnswers(db: Database): void {
  db.run(
    `UPDATE Answers SET answer = ? WHERE id IN (
       SELECT id FROM (
         SELECT id, sum(octet_length(answer)) OVER (ORDER BY id DESC) AS bytes FROM Answers WHERE octet_length(answer) > ?)
       WHERE bytes > ?)`,
    ...[DROPPED, SMALL_ANSWER_BYTES, LARGE_ANSWERS_BYTES],
  );
}

export function logAnswer(db: Database, request: string, answer: unknown): void {
  const json = JSON.stringify(answer ?? null);
  const bytes = new TextEncoder().encode(json).length;
  const kept = bytes > LARGE_ANSWERS_BYTES ? DROPPED : json;
  const { lastInsertRowid } = db.run('REPLACE INTO Answers (request, answer) VALUES (?, ?)', request, kept);
  db.run('DELETE FROM Answers WHERE id <= ?', lastInsertRowid - REQUESTS_KEPT);
  if (bytes > SMALL_ANSWER_BYTES) dropOldLargeAnswers(db);
}
