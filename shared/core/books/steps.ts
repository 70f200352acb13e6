import { isEqual, pick } from 'lodash-es';
import { CHANGED_SINCE, type Reversal, STEP_EXPIRED, type Step } from '../../contract/entry-routes';
import { Refusal } from '../../errors/refusal';
import { type Entry, entryTitle } from '../../lore/entry';
import type { Database } from '../db/database';
import type { CoreContext } from '../ports/context';
import { BookEdit } from './book-edit';
import { findBook } from './book-rows';
import { readEntryRow, unpackEntry } from './entry-rows';

const STEPS_KEPT = 30;

/** Returns a step's `BookEdit` for a book, and creates it on first use. */
export type EditOf = (uuid: string) => BookEdit;

interface StepEntry {
  readonly book: string;
  readonly uid: number;
  readonly cameFromTrash: number;
  readonly positionBefore: number | null;
  readonly fieldsBefore: string | null;
  readonly fieldsAfter: string | null;
}

function storeStep(db: Database, edits: readonly BookEdit[]): number {
  const stepId = db.run('INSERT INTO Steps DEFAULT VALUES').lastInsertRowid;
  for (const { book, changed } of edits) {
    for (const [uid, { before, after, cameFromTrash }] of changed) {
      db.run(
        `INSERT INTO StepEntries (stepId, lorebookUuid, uid, cameFromTrash, positionBefore, fieldsBefore, fieldsAfter)
         VALUES (?, ?, ?, ?, ?, ?, ?)`,
        ...[stepId, book.uuid, uid, cameFromTrash],
        ...[before?.position ?? null, before?.fields ?? null, after?.fields ?? null],
      );
    }
  }
  db.run('DELETE FROM Steps WHERE id <= ?', stepId - STEPS_KEPT);
  return stepId;
}

/** Changes the entries of any books in one transaction, as a step that can be undone. `work` returns what it created. */
export function makeStep(context: CoreContext, work: (editOf: EditOf) => Step['created']): Step {
  const { db } = context;
  return db.transaction(() => {
    const edits = new Map<string, BookEdit>();
    const created = work((uuid) => {
      const edit = edits.get(uuid) ?? new BookEdit(context, uuid);
      edits.set(uuid, edit);
      return edit;
    });
    const changed = [...edits.values()].filter(({ changed }) => changed.size > 0);
    for (const edit of changed) {
      edit.finish();
      edit.announce();
    }
    return { stepId: storeStep(db, changed), books: changed.map(({ book }) => findBook(db, book.uuid)), created };
  });
}

function changedSinceRefusal(entry: Entry): Refusal {
  const message = `"${entryTitle(entry)}" has changed since, and undoing would overwrite that.`;
  return new Refusal('conflict', message, { code: CHANGED_SINCE });
}

/** Puts back only the fields that the step changed, so that what was typed into the others since then stays. */
function withoutEdit(current: Entry, before: Entry, after: Entry, force: boolean): Entry {
  const differ = (one: Entry, other: Entry) => (name: keyof Entry) => !isEqual(one[name], other[name]);
  const edited = (Object.keys(current) as (keyof Entry)[]).filter(differ(before, after));
  if (!force && edited.filter(differ(current, after)).some(differ(current, before))) throw changedSinceRefusal(current);
  return { ...current, ...pick(before, edited) };
}

/** Detects later edits by content and not by revision, so that several steps can be undone one after another. */
function undoEntry(db: Database, edit: BookEdit, stepEntry: StepEntry, force: boolean): void {
  const { book, uid, fieldsBefore, fieldsAfter } = stepEntry;
  const unpack = (fields: string) => unpackEntry(uid, fields);
  const position = stepEntry.positionBefore ?? 0;
  const current = readEntryRow(db, book, uid)?.fields ?? null;
  if (current !== null && fieldsBefore !== null && fieldsAfter !== null) {
    edit.put(withoutEdit(unpack(current), unpack(fieldsBefore), unpack(fieldsAfter), force), position);
    return;
  }
  const changedSince = current !== fieldsAfter && current !== fieldsBefore;
  if (changedSince && !force) throw changedSinceRefusal(unpack(current ?? fieldsAfter ?? '{}'));
  if (fieldsBefore !== null) edit.put(unpack(fieldsBefore), position);
  else if (current !== null && (changedSince || stepEntry.cameFromTrash)) edit.trash(uid);
  else if (current !== null) edit.remove(uid);
}

export function undoStep(context: CoreContext, stepId: number, { force = false }: { force?: boolean }): Reversal {
  const { db } = context;
  if (!db.get('SELECT id FROM Steps WHERE id = ?', stepId)) {
    const message = `Step ${stepId} can no longer be undone. The last ${STEPS_KEPT} are kept.`;
    throw new Refusal('not-found', message, { code: STEP_EXPIRED });
  }
  const entries = db.all<StepEntry>(
    `SELECT lorebookUuid AS book, uid, cameFromTrash, positionBefore, fieldsBefore, fieldsAfter
     FROM StepEntries WHERE stepId = ? ORDER BY rowid`,
    stepId,
  );
  // See `eraseFromSteps`.
  const kept = entries.filter(({ fieldsBefore, fieldsAfter }) => fieldsBefore !== null || fieldsAfter !== null);
  const partial = kept.length < entries.length;
  if (partial && kept.length === 0) {
    throw new Refusal('not-found', 'What this step changed has been deleted for good.', { code: STEP_EXPIRED });
  }
  context.job.begin('storing', kept.length);
  const step = makeStep(context, (editOf) => {
    for (const entry of kept) undoEntry(db, editOf(entry.book), entry, force);
    return [];
  });
  return { ...step, partial };
}

/** Call when a book is permanently deleted. Undoing only part of a step could lose an entry that it moved. */
export function deleteStepsOfBook(db: Database, book: string): void {
  db.run('DELETE FROM Steps WHERE id IN (SELECT stepId FROM StepEntries WHERE lorebookUuid = ?)', book);
}
