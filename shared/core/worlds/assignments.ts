import type { BookUses } from '../../contract/book-routes';
import type { Assignment } from '../../contract/world-routes';
import { findBook } from '../books/book-rows';
import type { Database } from '../db/database';
import type { CoreContext } from '../ports/context';

const TABLES = {
  world: { holders: 'Worlds', joins: 'World_Lorebooks', id: 'worldId' },
  campaign: { holders: 'Campaigns', joins: 'Campaign_Lorebooks', id: 'campaignId' },
} as const;

/** What books are assigned to. */
interface AssignmentTarget {
  readonly kind: keyof typeof TABLES;
  readonly id: number;
}

/** Where a book stood in a holder's list. */
export interface AssignmentPosition extends AssignmentTarget {
  readonly index: number;
}

export function assignedBooks(db: Database, { kind, id }: AssignmentTarget): string[] {
  const table = TABLES[kind];
  return db.column<string>(`SELECT lorebookUuid FROM ${table.joins} WHERE ${table.id} = ? ORDER BY position`, id);
}

function setBooks(context: CoreContext, { kind, id }: AssignmentTarget, uuids: readonly string[]): void {
  const { db } = context;
  const table = TABLES[kind];
  db.transaction(() => {
    db.run(`DELETE FROM ${table.joins} WHERE ${table.id} = ?`, id);
    for (const [position, uuid] of uuids.entries()) {
      db.run(`INSERT INTO ${table.joins} (${table.id}, lorebookUuid, position) VALUES (?, ?, ?)`, id, uuid, position);
    }
    context.announce(`${kind}.updated`, { id });
  });
}

export function assign(
  context: CoreContext,
  holder: AssignmentTarget,
  { add = [], remove = [], order = [] }: Assignment,
): void {
  for (const uuid of new Set(add)) findBook(context.db, uuid);
  const books = new Set([...assignedBooks(context.db, holder), ...add]);
  for (const uuid of remove) books.delete(uuid);
  setBooks(context, holder, [...new Set([...order.filter((uuid) => books.has(uuid)), ...books])]);
}

function targetsOf<Row>(db: Database, kind: AssignmentTarget['kind'], columns: string, uuid: string): Row[] {
  const { holders, joins, id } = TABLES[kind];
  return db.all<Row>(
    `SELECT ${columns} FROM ${holders} JOIN ${joins} ON id = ${id} WHERE lorebookUuid = ? ORDER BY id`,
    uuid,
  );
}

export function bookUses(db: Database, uuid: string): BookUses {
  findBook(db, uuid);
  return {
    worlds: targetsOf(db, 'world', 'id, name', uuid),
    campaigns: targetsOf(db, 'campaign', 'id, worldId, name', uuid),
  };
}

/** Returns what `reassign` needs to put the book back. */
export function unassignEverywhere(context: CoreContext, uuid: string): AssignmentPosition[] {
  const places = (['world', 'campaign'] as const).flatMap((kind) =>
    targetsOf<Omit<AssignmentPosition, 'kind'>>(context.db, kind, 'id, position AS "index"', uuid).map((row) => ({
      kind,
      ...row,
    })),
  );
  for (const place of places) assign(context, place, { remove: [uuid] });
  return places;
}

/** Skips the worlds and campaigns that have gone meanwhile. */
export function reassign(context: CoreContext, uuid: string, places: readonly AssignmentPosition[]): void {
  for (const place of places) {
    if (!context.db.get(`SELECT id FROM ${TABLES[place.kind].holders} WHERE id = ?`, place.id)) continue;
    setBooks(context, place, assignedBooks(context.db, place).toSpliced(place.index, 0, uuid));
  }
}
