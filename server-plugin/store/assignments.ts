import type { BookUses } from '../../shared/contract/book-routes';
import type { Assignment } from '../../shared/contract/world-routes';
import type { Account } from '../account/account';
import type { Database } from '../db/database';
import { findBook } from './book-rows';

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

function setBooks(account: Account, { kind, id }: AssignmentTarget, uuids: readonly string[]): void {
  const { db } = account;
  const table = TABLES[kind];
  db.transaction(() => {
    db.run(`DELETE FROM ${table.joins} WHERE ${table.id} = ?`, id);
    for (const [position, uuid] of uuids.entries()) {
      db.run(`INSERT INTO ${table.joins} (${table.id}, lorebookUuid, position) VALUES (?, ?, ?)`, id, uuid, position);
    }
    account.announce(`${kind}.updated`, { id });
  });
}

export function assign(
  account: Account,
  holder: AssignmentTarget,
  { add = [], remove = [], order = [] }: Assignment,
): void {
  for (const uuid of new Set(add)) findBook(account.db, uuid);
  const books = new Set([...assignedBooks(account.db, holder), ...add]);
  for (const uuid of remove) books.delete(uuid);
  setBooks(account, holder, [...new Set([...order.filter((uuid) => books.has(uuid)), ...books])]);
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
export function unassignEverywhere(account: Account, uuid: string): AssignmentPosition[] {
  const places = (['world', 'campaign'] as const).flatMap((kind) =>
    targetsOf<Omit<AssignmentPosition, 'kind'>>(account.db, kind, 'id, position AS "index"', uuid).map((row) => ({
      kind,
      ...row,
    })),
  );
  for (const place of places) assign(account, place, { remove: [uuid] });
  return places;
}

/** Skips the worlds and campaigns that have gone meanwhile. */
export function reassign(account: Account, uuid: string, places: readonly AssignmentPosition[]): void {
  for (const place of places) {
    if (!account.db.get(`SELECT id FROM ${TABLES[place.kind].holders} WHERE id = ?`, place.id)) continue;
    setBooks(account, place, assignedBooks(account.db, place).toSpliced(place.index, 0, uuid));
  }
}
