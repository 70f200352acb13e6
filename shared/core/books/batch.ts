import type { Operation, Step } from '../../contract/subjects/entry-routes';
import { reorder } from '../../lore/reorder';
import { renumberWakes } from '../../lore/wakes';
import type { Database } from '../db/database';
import type { CoreContext } from '../ports/context';
import type { BookEdit } from './book-edit';
import { copyHistory } from './history';
import { type EditOf, makeStep } from './steps';

/** In another book, an entry's `wakes` can name only the entries that go there with it. */
function copyEntries(from: BookEdit, uids: readonly number[], to: BookEdit): Step['created'] {
  const newUid = new Map(uids.map((uid, at) => [uid, to.nextUid + at]));
  return uids.map((uid) => {
    const entry = from === to ? from.get(uid) : renumberWakes(from.get(uid), newUid);
    return { book: to.book.uuid, uid: to.add({ ...entry, displayIndex: undefined }) };
  });
}

function moveEntries(db: Database, from: BookEdit, uids: readonly number[], to: BookEdit): Step['created'] {
  if (from === to) return uids.map((uid) => ({ book: from.book.uuid, uid: from.get(uid).uid }));
  const copies = copyEntries(from, uids, to);
  for (const [at, copy] of copies.entries()) {
    const uid = uids[at] as number;
    copyHistory(db, { book: from.book.uuid, uid }, copy);
    from.remove(uid);
  }
  return copies;
}

function apply(db: Database, operation: Operation, editOf: EditOf): Step['created'] {
  const edit = editOf(operation.book);
  const uids = 'uids' in operation ? [...new Set(operation.uids)] : [];
  switch (operation.op) {
    case 'add':
      return [{ book: operation.book, uid: edit.add(operation.entry) }];
    case 'copy':
      return copyEntries(edit, uids, editOf(operation.to));
    case 'move':
      return moveEntries(db, edit, uids, editOf(operation.to));
    case 'update':
      edit.update(operation.uid, operation.fields, operation);
      return [];
    case 'delete':
      for (const uid of uids) edit.trash(uid);
      return [];
    case 'reorder':
      reorder(edit, uids);
      return [];
  }
}

export function runBatch(context: CoreContext, operations: readonly Operation[]): Step {
  return makeStep(context, (editOf) => operations.flatMap((operation) => apply(context.db, operation, editOf)));
}
