import { randomUUID } from 'node:crypto';
import { isUndefined, omit, omitBy, pick } from 'lodash-es';
import type { BookDetails } from '../../shared/contract/book-routes';
import { LIMITS } from '../../shared/errors/limits';
import { Refusal } from '../../shared/errors/refusal';
import {
  type Book,
  type BookContent,
  type BookSettings,
  type BookSummary,
  DEFAULT_SETTINGS,
} from '../../shared/lore/book';
import type { EntryFields } from '../../shared/lore/entry';
import type { Account } from '../account/account';
import type { Bound } from '../db/database';
import { unassignEverywhere } from './assignments';
import { BookEdit } from './book-edit';
import { findBook, getBook, listBooks } from './book-rows';

type Details = Pick<BookSummary, 'name' | 'description' | 'settings' | 'dormantSettings' | 'link'>;

const DETAIL_COLUMNS =
  'name, description, link, rules, scan_depth, token_budget, recursive_scanning, recursion_limit, dormantSettings';

function detailValues({ name, description, link, settings, dormantSettings }: Details): Bound[] {
  const { rules, scan_depth, token_budget, recursive_scanning, recursion_limit } = settings;
  const dormant = JSON.stringify(dormantSettings);
  return [name, description, link, rules, scan_depth, token_budget, recursive_scanning, recursion_limit, dormant];
}

/** One that stands beside `name` wins: no answer puts it there, so it is not merely being sent back. */
function givenSettings(given: BookDetails): Partial<BookSettings> {
  const flat = pick(given, Object.keys(DEFAULT_SETTINGS.roleforge));
  return omitBy({ ...given.settings, ...omitBy(flat, isUndefined) }, isUndefined);
}

function withChanges(book: Details, given: BookDetails): Details {
  const stated = givenSettings(given);
  const applied = Object.entries(stated).flatMap(([name, value]) => (value === null ? [] : name));
  return {
    name: given.name ?? book.name,
    description: given.description ?? book.description,
    link: given.link ?? book.link,
    settings: { ...book.settings, ...stated },
    dormantSettings: omit(given.dormantSettings ?? book.dormantSettings, applied),
  };
}

function insertBook(account: Account, details: Details, foreign: Book['foreign'], fill: (edit: BookEdit) => void) {
  const { db } = account;
  return db.transaction(() => {
    const uuid = randomUUID();
    const now = new Date().toISOString();
    const values = [uuid, now, now, JSON.stringify(foreign), ...detailValues(details)];
    db.run(
      `INSERT INTO Lorebooks (uuid, createdAt, updatedAt, foreignFields, ${DETAIL_COLUMNS})
       VALUES (${values.map(() => '?').join()})`,
      ...values,
    );
    // Not announced: the entries are part of the book's creation.
    const edit = new BookEdit(account, uuid);
    fill(edit);
    edit.finish();
    const book = findBook(db, uuid);
    account.announce('lorebook.created', { uuid, revision: book.revision });
    return book;
  });
}

/** A book made here: under `roleforge` rules, unless it is a link or says otherwise. */
export function createBook(
  account: Account,
  given: BookDetails & { name: string; entries?: readonly Partial<EntryFields>[] | undefined },
): BookSummary {
  const rules = givenSettings(given).rules ?? (given.link ? 'sillytavern' : 'roleforge');
  const blank = { name: '', description: '', link: null, settings: DEFAULT_SETTINGS[rules], dormantSettings: {} };
  return insertBook(account, withChanges(blank, given), given.foreign ?? {}, (edit) => {
    for (const fields of given.entries ?? []) edit.add(fields);
  });
}

/** A new book with exactly this content, uids included. */
export function storeBook(account: Account, content: BookContent & { link?: string | null }): BookSummary {
  return insertBook(account, { link: null, ...content }, content.foreign, (edit) => {
    for (const [position, entry] of content.entries.entries()) edit.put(entry, position);
  });
}

/** A name with a note after it, as in "Harbour (copy)", and still within the limit. */
export function withSuffix(name: string, note: string): string {
  const ending = ` (${note})`;
  return name.slice(0, LIMITS.nameLength - ending.length) + ending;
}

export function duplicateBook(account: Account, uuid: string, name?: string): BookSummary {
  const book = getBook(account.db, uuid);
  const taken = new Set(listBooks(account.db).map((other) => other.name));
  let free = withSuffix(book.name, 'copy');
  for (let count = 2; taken.has(free); count++) free = withSuffix(book.name, `copy ${count}`);
  return storeBook(account, { ...book, name: name ?? free });
}

export function updateBook(account: Account, uuid: string, given: BookDetails): BookSummary {
  const { db } = account;
  const book = findBook(db, uuid);
  if (given.link !== undefined && (given.link === null) !== (book.link === null)) {
    throw new Refusal('invalid', 'link: a stored book cannot become a link, nor a link a stored book.');
  }
  const values = detailValues(withChanges(book, given));
  db.run(
    `UPDATE Lorebooks SET (${DETAIL_COLUMNS}) = (${values.map(() => '?').join()}),
       foreignFields = coalesce(?, foreignFields), updatedAt = ?, revision = revision + 1 WHERE uuid = ?`,
    ...values,
    given.foreign ? JSON.stringify(given.foreign) : null,
    new Date().toISOString(),
    uuid,
  );
  account.announce('lorebook.updated', { uuid, revision: book.revision + 1 });
  return findBook(db, uuid);
}

/** Moves it to the trash, which remembers where it was assigned. */
export function deleteBook(account: Account, uuid: string): Book & { trashId: number } {
  const { db } = account;
  return db.transaction(() => {
    const book = getBook(db, uuid);
    db.run('UPDATE Lorebooks SET trashed = 1 WHERE uuid = ?', uuid);
    account.announce('lorebook.deleted', { uuid, revision: book.revision });
    const { lastInsertRowid: trashId } = db.run(
      'INSERT INTO Trash (lorebookUuid, deletedAt, remains) VALUES (?, ?, ?)',
      uuid,
      new Date().toISOString(),
      JSON.stringify(unassignEverywhere(account, uuid)),
    );
    account.announce('trash.changed', {});
    return { ...book, trashId };
  });
}
