import type { Operation, Step } from '../../contract/entry-routes';
import type { Database } from '../db/database';
import type { CoreContext } from '../ports/context';
import type { BookEdit } from './book-edit';
import { copyHistory } from './history';
import { type EditOf, makeStep } from './steps';

function reorder(edit: BookEdit, uids: readonly number[]): void {
  const displayIndexes = uids.map((uid) => edit.get(uid).displayIndex).sort((left, right) => left - right);
  let previous = Number.NEGATIVE_INFINITY;
  for (const [index, uid] of uids.entries()) {
    // Imported books often give many entries the same index, so equal values are raised to make the order definite.
    const displayIndex = displayIndexes[index] ?? 0;
    previous = displayIndex > previous ? displayIndex : previous + 1;
    edit.update(uid, { displayIndex: previous });
  }
}

function copyEntry(from: BookEdit, uid: number, to: BookEdit): Step['created'][number] {
  return { book: to.book.uuid, uid: to.add({ ...from.get(uid), displayIndex: undefined }) };
}

function moveEntry(db: Database, from: BookEdit, uid: number, to: BookEdit): Step['created'][number] {
  const origin = { book: from.book.uuid, uid: from.get(uid).uid };
  if (from === to) return origin;
  const moved = copyEntry(from, uid, to);
  copyHistory(db, origin, moved);
  from.remove(uid);
  return moved;
}

function apply(db: Database, operation: Operation, editOf: EditOf): Step['created'] {
  const edit = editOf(operation.book);
  const uids = 'uids' in operation ? [...new Set(operation.uids)] : [];
  switch (operation.op) {
    case 'add':
      return [{ book: operation.book, uid: edit.add(operation.entry) }];
    case 'copy':
      return uids.map((uid) => copyEntry(edit, uid, editOf(operation.to)));
    case 'move':
      return uids.map((uid) => moveEntry(db, edit, uid, editOf(operation.to)));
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
