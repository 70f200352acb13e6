import { Refusal } from '../../shared/errors/refusal';
import type { StoredEntry } from '../../shared/lore/book';
import type { EntryFields } from '../../shared/lore/entry';
import type { Account } from '../account/account';
import type { Database } from '../db/database';
import { editBook, type UpdateOptions } from './book-edit';
import { findBook } from './book-rows';
import { findEntryRow, toStoredEntry } from './entry-rows';
import { entryHistory } from './history';

export function getEntry(db: Database, book: string, uid: number): StoredEntry {
  return toStoredEntry(findEntryRow(db, findBook(db, book), uid));
}

export function addEntry(account: Account, book: string, fields: Partial<EntryFields>): StoredEntry {
  return editBook(account, book, (edit) => edit.get(edit.add(fields)));
}

export function updateEntry(
  account: Account,
  book: string,
  uid: number,
  changes: Partial<EntryFields>,
  options?: UpdateOptions,
): StoredEntry {
  return editBook(account, book, (edit) => {
    edit.update(uid, changes, options);
    return edit.get(uid);
  });
}

/** Moves it to the trash. */
export function deleteEntry(account: Account, book: string, uid: number): StoredEntry & { trashId: number } {
  return editBook(account, book, (edit) => ({ ...edit.get(uid), trashId: edit.trash(uid) }));
}

/** The entry keeps its present place in the table. */
export function restoreVersion(account: Account, book: string, uid: number, versionId: number): StoredEntry {
  const { displayIndex } = getEntry(account.db, book, uid);
  const version = entryHistory(account.db, book, uid).find(({ id }) => id === versionId);
  if (!version) throw new Refusal('not-found', `Entry ${uid} has no version ${versionId}.`);
  return updateEntry(account, book, uid, { ...version.entry, displayIndex });
}
