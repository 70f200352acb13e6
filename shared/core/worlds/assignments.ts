import type { BookUses } from '../../contract/subjects/book-routes';
import type { Assignment } from '../../contract/subjects/world-routes';
import { findBook } from '../books/book-rows';
import type { Database } from '../db/database';
import type { CoreContext } from '../ports/context';

const TABLES = {
  world: { targets: 'Worlds', joins: 'World_Lorebooks', id: 'worldId' },
  campaign: { targets: 'Campaigns', joins: 'Campaign_Lorebooks', id: 'campaignId' },
} as const;

/** The world or campaign that books are assigned to. */
interface AssignmentTarget {
  readonly kind: keyof typeof TABLES;
  readonly id: number;
}

/** A book's position in a world's or a campaign's list. The trash stores these as JSON. */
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
    const isTrashed = db.number(`SELECT trashed FROM ${table.targets} WHERE id = ?`, id);
    if (!isTrashed) context.announce(`${kind}.updated`, { id });
  });
}

export function assign(
  context: CoreContext,
  target: AssignmentTarget,
  { add = [], remove = [], order = [] }: Assignment,
): void {
  for (const uuid of new Set(add)) findBook(context.db, uuid);
  const books = new Set([...assignedBooks(context.db, target), ...add]);
  for (const uuid of remove) books.delete(uuid);
  setBooks(context, target, [...new Set([...order.filter((uuid) => books.has(uuid)), ...books])]);
}

function targetsOf<Row>(
  db: Database,
  kind: AssignmentTarget['kind'],
  columns: string,
  uuid: string,
  only = 'true',
): Row[] {
  const { targets, joins, id } = TABLES[kind];
  return db.all<Row>(
    `SELECT ${columns} FROM ${targets} JOIN ${joins} ON id = ${id} WHERE lorebookUuid = ? AND ${only} ORDER BY id`,
    uuid,
  );
}

export function bookUses(db: Database, uuid: string): BookUses {
  findBook(db, uuid);
  return {
    worlds: targetsOf(db, 'world', 'id, name', uuid, 'NOT trashed'),
    campaigns: targetsOf(db, 'campaign', 'id, worldId, name', uuid, 'NOT trashed'),
  };
}

/** Also from the worlds and campaigns that are in the trash. Returns what `reassign` needs to put the book back. */
export function unassignEverywhere(context: CoreContext, uuid: string): AssignmentPosition[] {
  const positions = (['world', 'campaign'] as const).flatMap((kind) =>
    targetsOf<Omit<AssignmentPosition, 'kind'>>(context.db, kind, 'id, position AS "index"', uuid).map((row) => ({
      kind,
      ...row,
    })),
  );
  for (const position of positions) assign(context, position, { remove: [uuid] });
  return positions;
}

/** Puts a book back at its positions, except in worlds and campaigns that have been deleted for good since. */
export function reassign(context: CoreContext, uuid: string, positions: readonly AssignmentPosition[]): void {
  for (const position of positions) {
    if (!context.db.get(`SELECT id FROM ${TABLES[position.kind].targets} WHERE id = ?`, position.id)) continue;
    setBooks(context, position, assignedBooks(context.db, position).toSpliced(position.index, 0, uuid));
  }
}
