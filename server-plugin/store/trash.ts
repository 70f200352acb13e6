import type { TrashItem } from '../../shared/contract/trash-routes';
import { Refusal } from '../../shared/errors/refusal';
import { entryTitle } from '../../shared/lore/entry';
import type { Account } from '../account/account';
import type { Database } from '../db/database';
import { reassign } from './assignments';
import { editBook } from './book-edit';
import { findBook } from './book-rows';
import { type EntryState, unpackEntry } from './entry-rows';
import { excerpt } from './excerpt';
import { deleteHistory } from './history';
import { deleteStepsOfBook } from './steps';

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

export function listTrash(db: Database, { limit, offset }: { limit: number; offset: number }) {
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

function restoreBook(account: Account, { id, book: uuid, remains }: TrashRow): void {
  const { db } = account;
  db.transaction(() => {
    db.run('UPDATE Lorebooks SET trashed = 0, revision = revision + 1 WHERE uuid = ?', uuid);
    db.run('DELETE FROM Trash WHERE id = ?', id);
    account.announce('lorebook.created', { uuid, revision: findBook(db, uuid).revision });
    reassign(account, uuid, JSON.parse(remains));
    account.announce('trash.changed', {});
  });
}

export function restoreFromTrash(account: Account, id: number): TrashItem {
  const row = findRow(account.db, id);
  if (row.uid === null) {
    restoreBook(account, row);
  } else {
    const { entry, position } = trashedEntry(row.uid, row.remains);
    editBook(account, row.book, (edit) => edit.put(entry, position));
  }
  return toItem(row);
}

function erase(account: Account, items: readonly Pick<TrashRow, 'id' | 'book' | 'uid'>[]): void {
  const { db } = account;
  db.transaction(() => {
    for (const { id, book, uid } of items) {
      db.run('DELETE FROM Trash WHERE id = ?', id);
      if (uid === null) {
        deleteStepsOfBook(db, book);
        db.run('DELETE FROM Lorebooks WHERE uuid = ?', book);
      } else {
        deleteHistory(db, book, uid);
      }
    }
    account.announce('trash.changed', {});
  });
}

export function removeFromTrash(account: Account, id: number): TrashItem {
  const row = findRow(account.db, id);
  erase(account, [row]);
  return toItem(row);
}

/** Returns how many items it held. */
export function emptyTrash(account: Account): number {
  const items = account.db.all<TrashRow>(`SELECT id, uuid AS book, uid ${FROM} WHERE ${LISTED}`);
  erase(account, items);
  return items.length;
}
