import type { StoredEntry } from '../../shared/lore/book';
import type { EntryFields } from '../../shared/lore/entry';
import { holderOf } from './book-id';
import { bookEdits, type Services } from './edits/book-edits';

export interface EntryTarget {
  /** The id of any book: a library book, a linked one or a native one. */
  readonly book: string;
  /** Leave it out to add an entry. */
  readonly uid?: number | undefined;
  /** What the edit does, for the editor's undo button, such as "Added a key". */
  readonly label: string;
}

export interface EntryEdit {
  readonly uid: number;
  /** Puts back the fields that the edit changed. Rejects, changing nothing, if one of them was edited since. */
  undo(): Promise<void>;
}

type Fields = Partial<EntryFields>;

/** Changes or adds one entry. Pass a function for an edit that builds on the entry as it is stored now. */
export async function editEntry(
  services: Services,
  { book: id, uid, label }: EntryTarget,
  change: Fields | ((entry: StoredEntry) => Fields),
): Promise<EntryEdit> {
  const edits = bookEdits(services);
  const book = holderOf(services.library.books.peek(), id);

  async function operation() {
    if (typeof change !== 'function') {
      return uid === undefined
        ? ({ op: 'add', book, entry: { content: '', ...change } } as const)
        : ({ op: 'update', book, uid, fields: change } as const);
    }
    if (uid === undefined) throw new TypeError('A new entry takes its fields, not a function.');
    const current = await edits.getEntry(book, uid);
    return { op: 'update', book, uid, fields: change(current), baseRevision: current.revision } as const;
  }

  const { stepId, created } = await edits.batch([await operation()]);
  const history = services.library.undoHistory(book);
  history.add({ stepId, label });
  const undo = async () => history.reversed(stepId, (await edits.undoStep(stepId)).stepId);
  return { uid: uid ?? (created[0]?.uid as number), undo };
}
