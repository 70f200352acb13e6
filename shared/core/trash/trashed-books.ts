import { groupBy } from 'lodash-es';
import type { Book } from '../../lore/book';
import { editBook } from '../books/book-edit';
import { findBook, getBook } from '../books/book-rows';
import { deleteHistory } from '../books/history';
import { deleteStepsOfBook } from '../books/steps';
import type { CoreContext } from '../ports/context';
import { reassign, unassignEverywhere } from '../worlds/assignments';
import { type TrashRow, trashedEntry } from './trash-rows';
import { releaseAssignments } from './trashed-assignments';

/** Moves a book to the trash. Its assignments are stored with it, so that restoring it puts them back. */
export function trashBook(context: CoreContext, uuid: string): Book & { trashId: number } {
  const { db } = context;
  return db.transaction(() => {
    const book = getBook(db, uuid);
    db.run('UPDATE Lorebooks SET trashed = 1 WHERE uuid = ?', uuid);
    context.announce('lorebook.deleted', { uuid, revision: book.revision });
    const { lastInsertRowid: trashId } = db.run(
      'INSERT INTO Trash (lorebookUuid, deletedAt, remains) VALUES (?, ?, ?)',
      uuid,
      context.timestamp(),
      JSON.stringify(unassignEverywhere(context, uuid)),
    );
    context.announce('trash.changed', {});
    return { ...book, trashId };
  });
}

export function restoreBook(context: CoreContext, { book: uuid }: TrashRow): void {
  const { db } = context;
  const positions = releaseAssignments(db, uuid, { comesBack: true });
  db.run('UPDATE Lorebooks SET trashed = 0, revision = revision + 1 WHERE uuid = ?', uuid);
  context.announce('lorebook.created', { uuid, revision: findBook(db, uuid).revision });
  reassign(context, uuid, positions);
}

/** Each book's entries come back as one revision. */
export function restoreEntries(context: CoreContext, rows: readonly TrashRow[]): void {
  for (const [book, ofBook] of Object.entries(groupBy(rows, 'book'))) {
    editBook(context, book, (edit) => {
      for (const { uid, remains } of ofBook) {
        const { entry, position } = trashedEntry(Number(uid), remains);
        edit.put(entry, position);
      }
    });
  }
}

export function eraseBook({ db }: CoreContext, { book }: TrashRow): void {
  releaseAssignments(db, book, { comesBack: false });
  deleteStepsOfBook(db, book);
  db.run('DELETE FROM Lorebooks WHERE uuid = ?', book);
}

export function eraseEntry({ db }: CoreContext, { book, uid }: TrashRow): void {
  deleteHistory(db, book, Number(uid));
}
