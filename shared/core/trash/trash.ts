import { groupBy, partition, uniq } from 'lodash-es';
import type { TrashItem } from '../../contract/trash-routes';
import { Refusal } from '../../errors/refusal';
import type { Book } from '../../lore/book';
import { entryTitle } from '../../lore/entry';
import { editBook } from '../books/book-edit';
import { findBook, getBook } from '../books/book-rows';
import { type EntryState, unpackEntry } from '../books/entry-rows';
import { eraseFromSteps } from '../books/erase-from-steps';
import { excerpt } from '../books/excerpt';
import { deleteHistory } from '../books/history';
import { fold, queryWords } from '../books/search';
import { deleteStepsOfBook } from '../books/steps';
import type { Database } from '../db/database';
import type { CoreContext } from '../ports/context';
import { reassign, unassignEverywhere } from '../worlds/assignments';
import { releaseAssignments } from './trashed-assignments';

interface TrashRow extends Pick<TrashItem, 'id' | 'book' | 'bookName' | 'uid' | 'deletedAt'> {
  readonly description: string;
  readonly remains: string;
}

const FROM = 'FROM Trash JOIN Lorebooks ON uuid = lorebookUuid';
const SELECT = `SELECT id, uuid AS book, name AS bookName, uid, deletedAt, description, remains ${FROM}`;
const LISTED = '(uid IS NULL OR NOT trashed)';

function trashedEntry(uid: number, remains: string) {
  const { fields, position }: EntryState = JSON.parse(remains);
  return { entry: unpackEntry(uid, fields), position };
}

function toItem({ description, remains, ...row }: TrashRow): TrashItem {
  if (row.uid === null) return { ...row, kind: 'book', title: row.bookName, excerpt: excerpt(description) };
  const { entry } = trashedEntry(row.uid, remains);
  return { ...row, kind: 'entry', title: entryTitle(entry), excerpt: excerpt(entry.content) };
}

function searchedText({ uid, bookName, description, remains }: TrashRow): string {
  if (uid === null) return `${bookName}\n${description}`;
  const { title_memo, key, optional_filter, content } = trashedEntry(uid, remains).entry;
  return [bookName, title_memo, ...key, ...optional_filter, content].join('\n');
}

/** Latest first. A blank search query finds everything. */
function searchTrash(db: Database, query: string): TrashRow[] {
  const words = queryWords(query);
  return db.all<TrashRow>(`${SELECT} WHERE ${LISTED} ORDER BY id DESC`).filter((row) => {
    const text = fold(searchedText(row));
    return words.every((word) => text.includes(word));
  });
}

export function listTrash(db: Database, { query, limit, offset }: { query: string; limit: number; offset: number }) {
  if (query.trim() !== '') {
    const found = searchTrash(db, query);
    return { items: found.slice(offset, offset + limit).map(toItem), total: found.length };
  }
  return {
    items: db.all<TrashRow>(`${SELECT} WHERE ${LISTED} ORDER BY id DESC LIMIT ? OFFSET ?`, limit, offset).map(toItem),
    total: db.number(`SELECT count(*) ${FROM} WHERE ${LISTED}`),
  };
}

function findRow(db: Database, id: number): TrashRow {
  const row = db.get<TrashRow>(`${SELECT} WHERE id = ?`, id);
  if (!row) throw new Refusal('not-found', `There is no item ${id} in the trash.`);
  return row;
}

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

function restoreBook(context: CoreContext, { id, book: uuid }: TrashRow): void {
  const { db } = context;
  db.transaction(() => {
    const positions = releaseAssignments(db, uuid, { comesBack: true });
    db.run('UPDATE Lorebooks SET trashed = 0, revision = revision + 1 WHERE uuid = ?', uuid);
    db.run('DELETE FROM Trash WHERE id = ?', id);
    context.announce('lorebook.created', { uuid, revision: findBook(db, uuid).revision });
    reassign(context, uuid, positions);
    context.announce('trash.changed', {});
  });
}

/** Books come first, as an entry needs its book. Each book's entries come back as one revision. */
function restore(context: CoreContext, rows: readonly TrashRow[]): void {
  const [books, entries] = partition(rows, { uid: null });
  for (const row of books) restoreBook(context, row);
  for (const [book, ofBook] of Object.entries(groupBy(entries, 'book'))) {
    editBook(context, book, (edit) => {
      for (const { uid, remains } of ofBook) {
        const { entry, position } = trashedEntry(Number(uid), remains);
        edit.put(entry, position);
      }
    });
  }
}

export function restoreFromTrash(context: CoreContext, id: number): TrashItem {
  const row = findRow(context.db, id);
  restore(context, [row]);
  return toItem(row);
}

/** Returns how many items were restored. */
export function restoreMany(
  context: CoreContext,
  { ids, query = '' }: { ids?: readonly number[]; query?: string },
): number {
  const { db } = context;
  const rows = ids ? uniq(ids).flatMap((id) => db.all<TrashRow>(`${SELECT} WHERE id = ?`, id)) : searchTrash(db, query);
  restore(context, rows);
  return rows.length;
}

function deletePermanently(context: CoreContext, items: readonly Pick<TrashRow, 'id' | 'book' | 'uid'>[]): void {
  const { db } = context;
  db.transaction(() => {
    eraseFromSteps(db, items);
    for (const { id, book, uid } of items) {
      if (uid === null) releaseAssignments(db, book, { comesBack: false });
      db.run('DELETE FROM Trash WHERE id = ?', id);
      if (uid === null) {
        deleteStepsOfBook(db, book);
        db.run('DELETE FROM Lorebooks WHERE uuid = ?', book);
      } else {
        deleteHistory(db, book, uid);
      }
    }
    context.announce('trash.changed', {});
  });
}

export function removeFromTrash(context: CoreContext, id: number): TrashItem {
  const row = findRow(context.db, id);
  deletePermanently(context, [row]);
  return toItem(row);
}

/** Returns how many items were deleted. */
export function emptyTrash(context: CoreContext): number {
  const items = context.db.all<TrashRow>(`SELECT id, uuid AS book, uid ${FROM} WHERE ${LISTED}`);
  deletePermanently(context, items);
  return items.length;
}
