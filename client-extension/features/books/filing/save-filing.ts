import { difference, isEmpty, isEqual, pickBy, union } from 'lodash-es';
import type { BookSummary } from '../../../../shared/lore/book';
import type { Filing } from '../../../../shared/lore/filing';
import type { App } from '../../../app';
import { t } from '../../../host/translate';
import { editableBooks } from '../../../library/editable-books';
import { bookEdits } from '../../../library/edits/book-edits';
import type { Undoable } from '../../../ui/display/undo-notice';

type Change = (book: Filing, uuid: string) => Partial<Filing>;

interface Refiled {
  readonly before: Filing;
  readonly after: Filing;
}

/** Saves each book whose folder or tags `change` alters. They are saved one by one, and a failure stops there. */
export async function fileBooks(app: App, books: readonly BookSummary[], change: Change): Promise<Undoable> {
  const refiled = new Map<string, Refiled>();
  for (const { uuid, folder = '', tags = [] } of books) {
    const before = { folder, tags };
    const changes = pickBy(change(before, uuid), (value, name) => !isEqual(value, before[name as keyof Filing]));
    if (isEmpty(changes)) continue;
    await bookEdits(app).updateBook(uuid, changes);
    refiled.set(uuid, { before, after: { ...before, ...changes } });
  }
  async function undo() {
    await app.library.ready();
    await fileBooks(app, editableBooks(app.library), (now, uuid) => reversed(now, refiled.get(uuid)));
  }
  return { label: refiled.size === 1 ? t`Changed 1 book.` : t`Changed ${refiled.size} books.`, undo };
}

/** A folder or a tag that was set since then stays. */
function reversed(now: Filing, refiled: Refiled | undefined): Filing {
  if (!refiled) return now;
  const { before, after } = refiled;
  const [addedSince, removedSince] = [difference(now.tags, after.tags), difference(after.tags, now.tags)];
  return {
    folder: now.folder === after.folder ? before.folder : now.folder,
    tags: difference(union(before.tags, addedSince), removedSince),
  };
}
