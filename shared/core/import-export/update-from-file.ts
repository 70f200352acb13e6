import { pick } from 'lodash-es';
import type { BookDiff, EntryDiff } from '../../contract/import-export-routes';
import { diffBooks, type Pairing } from '../../formats/diff-books';
import type { Book, BookContent } from '../../lore/book';
import { type Entry, entryTitle } from '../../lore/entry';
import type { BookEdit } from '../books/book-edit';
import { updateBook } from '../books/books';
import { makeStep } from '../books/steps';
import type { CoreContext } from '../ports/context';

const DIFFS_LISTED = 500;

function describe({ added, changed, unchanged, removed }: Pairing): BookDiff {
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
      .map(({ current, incoming, fields }) =>
        diffOf(current, { before: pick(current, fields), after: pick(incoming, fields) }),
      ),
  };
}

export function previewUpdate(book: Book, incoming: BookContent): BookDiff {
  return describe(diffBooks(book, incoming));
}

/** An existing entry keeps its uid, which chats refer to. A new one keeps the file's uid if the book never used it. */
function putInFileOrder(edit: BookEdit, entries: readonly Entry[], { changed, unchanged }: Pairing): void {
  const uids = new Map([...changed, ...unchanged].map(({ current, incoming }) => [incoming, current.uid]));
  const firstUnused = edit.nextUid;
  let nextFreeUid = entries.reduce((next, { uid }) => Math.max(next, uid + 1), firstUnused);
  for (const [position, entry] of entries.entries()) {
    edit.put({ ...entry, uid: uids.get(entry) ?? (entry.uid >= firstUnused ? entry.uid : nextFreeUid++) }, position);
  }
}

/** Makes a book's entries those of a newer version of it. The book's name, settings and assignments stay. */
export function updateInPlace(context: CoreContext, book: Book, incoming: BookContent, keepMissing: boolean) {
  const pairing = diffBooks(book, incoming);
  return context.db.transaction(() => {
    const { stepId } = makeStep(context, (editOf) => {
      const edit = editOf(book.uuid);
      putInFileOrder(edit, incoming.entries, pairing);
      for (const [index, entry] of pairing.removed.entries()) {
        if (keepMissing) edit.put(entry, incoming.entries.length + index);
        else edit.trash(entry.uid);
      }
      return [];
    });
    const { name, entryCount } = updateBook(context, book.uuid, { foreign: { ...book.foreign, ...incoming.foreign } });
    const { counts } = describe(pairing);
    return { name, entryCount, stepId, counts: keepMissing ? { ...counts, removed: 0 } : counts };
  });
}
