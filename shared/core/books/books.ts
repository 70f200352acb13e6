import { isUndefined, omit, omitBy, pick } from 'lodash-es';
import type { BookDetails } from '../../contract/subjects/book-routes';
import { LIMITS } from '../../errors/limits';
import { msg } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import { type Book, type BookContent, type BookSettings, type BookSummary, DEFAULT_SETTINGS } from '../../lore/book';
import { EXTENSION_SETTING_NAMES, flatBookExtension } from '../../lore/book-extension';
import type { EntryFields } from '../../lore/entry';
import { renumberWakes } from '../../lore/wakes';
import type { Bound } from '../db/database';
import type { CoreContext } from '../ports/context';
import { BookEdit } from './book-edit';
import { findBook, getBook, listBooks } from './book-rows';

type Details = Pick<
  BookSummary,
  'name' | 'description' | 'folder' | 'tags' | 'settings' | 'dormantSettings' | 'link' | 'keepsScope' | 'replaces'
>;

const DETAIL_COLUMNS =
  'name, description, link, rules, scan_depth, token_budget, recursive_scanning, recursion_limit, dormantSettings, extension, replaces, keepsScope';

function detailValues(details: Details): Bound[] {
  const { name, description, link, settings, dormantSettings, replaces = [], keepsScope = false } = details;
  const { rules, scan_depth, token_budget, recursive_scanning, recursion_limit } = settings;
  const asJson = [dormantSettings, flatBookExtension(details), replaces].map((value) => JSON.stringify(value));
  return [
    name,
    description,
    link,
    rules,
    scan_depth,
    token_budget,
    recursive_scanning,
    recursion_limit,
    ...asJson,
    keepsScope,
  ];
}

/** A top-level setting wins over one in `settings`, which may only be a fetched book's old value sent back. */
function givenSettings(given: BookDetails): Partial<BookSettings> {
  const flat = pick(given, [...Object.keys(DEFAULT_SETTINGS.roleforge), ...EXTENSION_SETTING_NAMES]);
  return omitBy({ ...given.settings, ...omitBy(flat, isUndefined) }, isUndefined);
}

function withChanges(book: Details, given: BookDetails): Details {
  const stated = givenSettings(given);
  const applied = Object.entries(stated).flatMap(([name, value]) => (value === null ? [] : name));
  return {
    name: given.name ?? book.name,
    description: given.description ?? book.description,
    folder: given.folder ?? book.folder,
    tags: given.tags ?? book.tags,
    link: given.link ?? book.link,
    keepsScope: given.keepsScope ?? book.keepsScope,
    replaces: given.replaces ?? book.replaces,
    settings: { ...book.settings, ...stated },
    dormantSettings: omit(given.dormantSettings ?? book.dormantSettings, applied),
  };
}

function insertBook(context: CoreContext, details: Details, foreign: Book['foreign'], fill: (edit: BookEdit) => void) {
  const { db } = context;
  return db.transaction(() => {
    const uuid = context.ports.newUuid();
    const now = context.timestamp();
    const values = [uuid, now, now, JSON.stringify(foreign), ...detailValues(details)];
    db.run(
      `INSERT INTO Lorebooks (uuid, createdAt, updatedAt, foreignFields, ${DETAIL_COLUMNS})
       VALUES (${values.map(() => '?').join()})`,
      ...values,
    );
    // The edit sends no entry events, because `lorebook.created` covers them.
    const edit = new BookEdit(context, uuid);
    fill(edit);
    edit.finish();
    const book = findBook(db, uuid);
    context.announce('lorebook.created', { uuid, revision: book.revision });
    return book;
  });
}

/** Creates a book under the `roleforge` rule set, unless it is a link or names another. */
export function createBook(
  context: CoreContext,
  given: BookDetails & { name: string; entries?: readonly (Partial<EntryFields> & { uid?: unknown })[] | undefined },
): BookSummary {
  const rules = givenSettings(given).rules ?? (given.link ? 'sillytavern' : 'roleforge');
  const blank = { name: '', description: '', link: null, settings: DEFAULT_SETTINGS[rules], dormantSettings: {} };
  return insertBook(context, withChanges(blank, given), given.foreign ?? {}, (edit) => {
    const entries = given.entries ?? [];
    // The entries are numbered anew, and `wakes` refers to the uids that they came with.
    const newUid = new Map(
      entries.flatMap(({ uid }, at) => (typeof uid !== 'number' ? [] : [[uid, edit.nextUid + at]])),
    );
    for (const fields of entries) edit.add(renumberWakes(fields, newUid));
  });
}

/** Creates a book with exactly this content, uids included. */
export function storeBook(context: CoreContext, content: BookContent & { link?: string | null }): BookSummary {
  context.job.begin('storing', content.entries.length);
  return insertBook(context, { link: null, ...content }, content.foreign, (edit) => {
    for (const [position, entry] of content.entries.entries()) edit.put(entry, position);
  });
}

/** Appends a suffix, as in "Harbour (copy)", and shortens the name to stay within the limit. */
export function withSuffix(name: string, suffix: string): string {
  const ending = ` (${suffix})`;
  return name.slice(0, LIMITS.nameLength - ending.length) + ending;
}

export function duplicateBook(context: CoreContext, uuid: string, name?: string): BookSummary {
  const book = getBook(context.db, uuid);
  const taken = new Set(listBooks(context.db).map((other) => other.name));
  let copyName = withSuffix(book.name, 'copy');
  for (let count = 2; taken.has(copyName); count++) copyName = withSuffix(book.name, `copy ${count}`);
  return storeBook(context, { ...book, name: name ?? copyName });
}

export function updateBook(context: CoreContext, uuid: string, given: BookDetails): BookSummary {
  const { db } = context;
  const book = findBook(db, uuid);
  if (given.link !== undefined && (given.link === null) !== (book.link === null)) {
    throw new Refusal('invalid', msg`link: a stored book cannot become a link, nor a link a stored book.`);
  }
  const values = detailValues(withChanges(book, given));
  db.run(
    `UPDATE Lorebooks SET (${DETAIL_COLUMNS}) = (${values.map(() => '?').join()}),
       foreignFields = coalesce(?, foreignFields), updatedAt = ?, revision = revision + 1 WHERE uuid = ?`,
    ...values,
    given.foreign ? JSON.stringify(given.foreign) : null,
    context.timestamp(),
    uuid,
  );
  context.announce('lorebook.updated', { uuid, revision: book.revision + 1 });
  return findBook(db, uuid);
}
