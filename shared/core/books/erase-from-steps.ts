import { groupBy, omit } from 'lodash-es';
import type { Database } from '../db/database';

/** An entry that is deleted for good, or with a `null` uid a whole book. */
export interface Erased {
  readonly book: string;
  readonly uid: number | null;
}

/** A row of a step in which an entry entered or left a book. */
interface HalfMove {
  readonly stepId: number;
  readonly book: string;
  readonly uid: number;
  readonly entered: number;
  readonly fields: string;
}

const keyOf = ({ book, uid }: Erased) => `${book}/${uid}`;

/** Maps each moved entry's key to the entry that it was before. A step stores a move as a removal and an addition. */
function originsOfMoves(db: Database): Map<string, Erased[]> {
  const halves = db.all<HalfMove>(
    `SELECT stepId, lorebookUuid AS book, uid, fieldsBefore IS NULL AS entered, coalesce(fieldsBefore, fieldsAfter) AS fields
     FROM StepEntries WHERE (fieldsBefore IS NULL) <> (fieldsAfter IS NULL)
       AND stepId IN (SELECT stepId FROM StepEntries GROUP BY stepId HAVING count(DISTINCT lorebookUuid) > 1)
     ORDER BY rowid`,
  );
  const contentOf = ({ stepId, fields }: HalfMove) =>
    JSON.stringify([stepId, omit(JSON.parse(fields), 'displayIndex')]);
  const origins = new Map<string, Erased[]>();
  for (const alike of Object.values(groupBy(halves, contentOf))) {
    const left = alike.filter(({ entered }) => !entered);
    for (const [index, target] of alike.filter(({ entered }) => entered).entries()) {
      const origin = left[index];
      if (origin) origins.set(keyOf(target), [...(origins.get(keyOf(target)) ?? []), origin]);
    }
  }
  return origins;
}

function exists(db: Database, { book, uid }: Erased): boolean {
  const where = 'WHERE lorebookUuid = ? AND uid = ?';
  return db.number(`SELECT 1 FROM LoreEntries ${where} UNION SELECT 1 FROM Trash ${where}`, book, uid, book, uid) > 0;
}

/**
 * Takes the text of what is deleted for good out of the steps, so that no undo brings it back, here or in a book that
 * it was moved from. The rows stay, empty, so that an undo can tell that something is missing.
 */
export function eraseFromSteps(db: Database, erased: readonly Erased[]): void {
  const rows = db.all<Erased & { id: number }>('SELECT rowid AS id, lorebookUuid AS book, uid FROM StepEntries');
  const given = new Set(erased.map(keyOf));
  const gone = new Set(
    rows.filter((row) => given.has(keyOf(row)) || given.has(keyOf({ ...row, uid: null }))).map(keyOf),
  );
  const origins = originsOfMoves(db);
  // A set visits what is added to it meanwhile, so this follows a chain of moves.
  for (const key of gone) for (const origin of origins.get(key) ?? []) if (!exists(db, origin)) gone.add(keyOf(origin));
  for (const { id } of rows.filter((row) => gone.has(keyOf(row)))) {
    db.run('UPDATE StepEntries SET fieldsBefore = NULL, fieldsAfter = NULL WHERE rowid = ?', id);
  }
}
