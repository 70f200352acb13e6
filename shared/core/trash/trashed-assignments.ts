// A trashed book remembers its index in each list as that was when it left. Those indexes are right only if books come
// back latest first, so taking out any other one has to renumber the rest.
import type { Database } from '../db/database';
import { type AssignmentPosition, assignedBooks } from '../worlds/assignments';

interface TrashedBook {
  readonly uuid: string;
  positions: AssignmentPosition[];
}

const isIn = (list: AssignmentPosition) => (other: AssignmentPosition) =>
  other.kind === list.kind && other.id === list.id;

/** Renumbers the books of one list for `uuid` leaving the trash, and returns its index among the assigned ones. */
function renumber(
  db: Database,
  trashed: TrashedBook[],
  list: AssignmentPosition,
  uuid: string,
  comesBack: boolean,
): number {
  const members = trashed.filter(({ positions }) => positions.some(isIn(list)));
  const order = assignedBooks(db, list);
  for (const book of members.toReversed()) order.splice(book.positions.find(isIn(list))?.index ?? 0, 0, book.uuid);
  if (!comesBack) order.splice(order.indexOf(uuid), 1);
  for (const book of members.filter((member) => member.uuid !== uuid)) {
    const index = order.indexOf(book.uuid);
    order.splice(index, 1);
    book.positions = book.positions.map((position) => (isIn(list)(position) ? { ...position, index } : position));
  }
  return order.indexOf(uuid);
}

/** Call before a book's row leaves the trash. For a book that comes back, returns where it belongs now. */
export function releaseAssignments(
  db: Database,
  uuid: string,
  { comesBack }: { comesBack: boolean },
): AssignmentPosition[] {
  const trashed = db
    .all<{ uuid: string; remains: string }>(
      'SELECT lorebookUuid AS uuid, remains FROM Trash WHERE lorebookUuid NOT NULL AND uid IS NULL ORDER BY id',
    )
    .map((row): TrashedBook => ({ uuid: row.uuid, positions: JSON.parse(row.remains) }));
  const lists = trashed.find((book) => book.uuid === uuid)?.positions ?? [];
  const released = lists.map((list) => ({ ...list, index: renumber(db, trashed, list, uuid, comesBack) }));
  for (const book of lists.length > 0 ? trashed : []) {
    db.run(
      'UPDATE Trash SET remains = ? WHERE lorebookUuid = ? AND uid IS NULL',
      JSON.stringify(book.positions),
      book.uuid,
    );
  }
  return released;
}
