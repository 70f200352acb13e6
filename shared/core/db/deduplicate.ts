import type { Database } from './database';

const ANSWERS_KEPT = 1000;

/**
 * Does `work` in a transaction, unless the same `action` was already done under this `requestId`: then it gives
 * that answer again. A caller whose connection dropped cannot know whether its request arrived, and may so retry.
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
