import { isEqual, pick, uniq } from 'lodash-es';
import type { BookDiff, EntryDiff } from '../../contract/subjects/import-export-routes';
import type { EntrySource } from '../../formats/assemble-book';
import { diffBooks, type Pairing } from '../../formats/diff-books';
import { otherReading, type Reading } from '../../formats/format';
import type { ImportedBook } from '../../formats/read-book';
import { inHostReadingOf, inReading, readingOf } from '../../formats/readings';
import type { Book, BookContent } from '../../lore/book';
import { type Entry, entryTitle, newEntry } from '../../lore/entry';
import { renumberWakes } from '../../lore/wakes';
import type { BookEdit } from '../books/book-edit';
import { updateBook } from '../books/books';
import { makeStep } from '../books/steps';
import type { CoreContext } from '../ports/context';

const DIFFS_LISTED = 500;

export function bookDiffOf({ added, changed, unchanged, removed }: Pairing): BookDiff {
  const diffOf = (entry: Entry, sides: Partial<EntryDiff>): EntryDiff => ({
    uid: entry.uid,
    title: entryTitle(entry),
    before: {},
    after: {},
    ...sides,
  });
  const keysAndContent = (entry: Entry) => pick(entry, 'key', 'content');
  return {
    counts: {
      added: added.length,
      changed: changed.length,
      removed: removed.length,
      unchanged: unchanged.length,
    },
    added: added.slice(0, DIFFS_LISTED).map((entry) => diffOf(entry, { after: keysAndContent(entry) })),
    removed: removed.slice(0, DIFFS_LISTED).map((entry) => diffOf(entry, { before: keysAndContent(entry) })),
    changed: changed
      .slice(0, DIFFS_LISTED)
      .map(({ current, updated, fields }) =>
        diffOf(current, { before: pick(current, fields), after: pick(updated, fields) }),
      ),
  };
}

export interface Update {
  readonly readAs: Reading;
  /** The file in that reading. */
  readonly file: ImportedBook;
  readonly pairing: Pairing;
  /** The book's own settings, where the user's choice of a reading changes them. */
  readonly details: Partial<Pick<BookContent, 'settings' | 'dormantSettings'>>;
}

/** Works out an update. Unless a reading is `chosen`, the book keeps the one that it has, for new entries too. */
export function planUpdate(book: Book, upload: ImportedBook, chosen: Reading | undefined): Update {
  const readAs = chosen ?? readingOf(book, upload);
  const read = inReading(upload, readAs);
  if (!chosen) {
    const file = withBehaviourOf(book, readAs === 'home' ? read : inHostReadingOf(book, upload));
    return { readAs, file, pairing: diffBooks(book, file), details: {} };
  }
  const givenUp = inReading(upload, otherReading(chosen)).book;
  const { settings, dormantSettings } = read.book;
  const changed = Object.entries(settings).filter(
    ([name, value]) => !isEqual(value, givenUp.settings[name as 'rules']),
  );
  const details = { settings: { ...book.settings, ...Object.fromEntries(changed) }, dormantSettings };
  return {
    readAs,
    file: read,
    pairing: diffBooks(book, read, givenUp.entries),
    details: changed.length > 0 ? details : {},
  };
}

/** If all of a book's entries behave as in one program, so do the file's, unless an export translated them. */
function withBehaviourOf(book: Book, file: ImportedBook): ImportedBook {
  const [behavesAs, another] = uniq(book.entries.map((entry) => entry.behavesAs));
  if (!behavesAs || another) return file;
  const entries = file.book.entries.map((entry, index) =>
    entry.behavesAs === behavesAs || file.sourceOf(index).statesBehaviour ? entry : { ...entry, behavesAs },
  );
  return { ...file, book: { ...file.book, entries } };
}

/** A new entry whose file gives no weight gets the book's default, which is not the same under both rule sets. */
function asAdded(edit: BookEdit, entry: Entry, source: EntrySource): Entry {
  const { groupWeight = newEntry(0, {}, edit.book.settings.rules).groupWeight } = source.statedFields(entry);
  return { ...entry, groupWeight };
}

const updatedByIncoming = ({ changed, unchanged }: Pairing) =>
  new Map([...changed, ...unchanged].map(({ incoming, updated }) => [incoming, updated]));

/** Maps the uid of each of the file's entries to the one that it has in the book, or gets from `newUid`. */
function uidsInBook({ entries }: BookContent, updates: ReadonlyMap<Entry, Entry>, newUid: (entry: Entry) => number) {
  return new Map(entries.map((entry) => [entry.uid, updates.get(entry)?.uid ?? newUid(entry)]));
}

/** Where the file states which entries `incoming` wakes, `entry` gets that list in the book's numbering. */
function withWakesOf(incoming: Entry, entry: Entry, uids: ReadonlyMap<number, number>): Entry {
  return incoming.wakes ? renumberWakes({ ...entry, wakes: incoming.wakes }, uids) : entry;
}

/** For loose rows that are merged into a book. Its order, which breaks ties in the prompt, stays as it is. */
function mergeRows(edit: BookEdit, { book, sourceOf }: ImportedBook, pairing: Pairing): void {
  const updates = updatedByIncoming(pairing);
  let nextUid = edit.nextUid;
  const uids = uidsInBook(book, updates, () => nextUid++);
  for (const [index, entry] of book.entries.entries()) {
    const updated = updates.get(entry);
    if (updated) edit.update(updated.uid, withWakesOf(entry, updated, uids));
    else edit.add({ ...withWakesOf(entry, asAdded(edit, entry, sourceOf(index)), uids), displayIndex: undefined });
  }
}

/** A new entry keeps the file's uid if the book never used it. */
function putInFileOrder(
  edit: BookEdit,
  { book, sourceOf }: ImportedBook,
  pairing: Pairing,
  keepMissing: boolean,
): void {
  const updates = updatedByIncoming(pairing);
  const firstUnused = edit.nextUid;
  let nextFreeUid = book.entries.reduce((next, { uid }) => Math.max(next, uid + 1), firstUnused);
  const uids = uidsInBook(book, updates, ({ uid }) => (uid >= firstUnused ? uid : nextFreeUid++));
  for (const [index, entry] of book.entries.entries()) {
    const next = updates.get(entry) ?? { ...asAdded(edit, entry, sourceOf(index)), uid: uids.get(entry.uid) as number };
    edit.put(withWakesOf(entry, next, uids), index);
  }
  for (const [index, entry] of pairing.removed.entries()) {
    if (keepMissing) edit.put(entry, book.entries.length + index);
    else edit.trash(entry.uid);
  }
}

/**
 * Makes a book's entries those of a newer version of it. The book's name, settings and assignments stay, and so do the
 * uids of the entries that it has, which chats refer to.
 */
export function updateInPlace(context: CoreContext, book: Book, update: Update, keepMissing: boolean) {
  const { file, pairing, details } = update;
  context.job.begin('storing', pairing.added.length + pairing.changed.length + pairing.removed.length);
  const hasUids = file.book.entries.some((_, index) => file.sourceOf(index).hasUid);
  return context.db.transaction(() => {
    const { stepId } = makeStep(context, (editOf) => {
      if (keepMissing && !hasUids) mergeRows(editOf(book.uuid), file, pairing);
      else putInFileOrder(editOf(book.uuid), file, pairing, keepMissing);
      return [];
    });
    const { name, entryCount } = updateBook(context, book.uuid, {
      ...details,
      foreign: { ...book.foreign, ...file.book.foreign },
    });
    const { counts } = bookDiffOf(pairing);
    return { name, entryCount, stepId, counts: keepMissing ? { ...counts, removed: 0 } : counts };
  });
}
