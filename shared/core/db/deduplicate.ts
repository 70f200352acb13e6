import type { Database } from './database';

const ANSWERS_KEPT = 1000;

/**
 * Runs `work` in a transaction and stores its answer. If `action` was already run under this `requestId`, returns the
 * stored answer instead, so that a caller whose connection dropped can retry safely. Action names are stored: keep them.
 */
export function deduplicate<Answer>(
  db: Database,
  action: string,
  requestId: string | undefined,
  work: () => Answer,
): Answer {
  return db.transaction(() => {
    if (requestId === undefined) return work();
    const request = JSON.stringify([action, requestId]);
    const [given] = db.column<string>('SELECT answer FROM Answers WHERE request = ?', request);
    if (given !== undefined) return JSON.parse(given);
    const answer = work();
    const stored = db.run(
      'INSERT INTO Answers (request, answer) VALUES (?, ?)',
      request,
      JSON.stringify(answer ?? null),
    );
    db.run('DELETE FROM Answers WHERE id <= ?', stored.lastInsertRowid - ANSWERS_KEPT);
    return answer;
  });
}
