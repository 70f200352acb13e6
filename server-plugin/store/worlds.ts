import type { Assignment } from '../../shared/contract/world-routes';
import { Refusal } from '../../shared/errors/refusal';
import type { World } from '../../shared/lore/world';
import type { Account } from '../account/account';
import type { Database } from '../db/database';
import { assign, assignedBooks } from './assignments';
import { deleteCampaign, listCampaigns } from './campaigns';

export function listWorlds(db: Database): World[] {
  return db.column<number>('SELECT id FROM Worlds ORDER BY id').map((id) => getWorld(db, id));
}

/** Refuses where there is none. */
export function getWorld(db: Database, id: number): World {
  const [name] = db.column<string>('SELECT name FROM Worlds WHERE id = ?', id);
  if (name === undefined) throw new Refusal('not-found', `There is no world ${id}.`);
  return { id, name, lorebooks: assignedBooks(db, { kind: 'world', id }) };
}

export function createWorld(account: Account, name: string): World {
  const id = account.db.run('INSERT INTO Worlds (name) VALUES (?)', name).lastInsertRowid;
  account.announce('world.created', { id });
  return getWorld(account.db, id);
}

export function renameWorld(account: Account, id: number, name: string): World {
  const world = getWorld(account.db, id);
  account.db.run('UPDATE Worlds SET name = ? WHERE id = ?', name, id);
  account.announce('world.updated', { id });
  return { ...world, name };
}

export function assignToWorld(account: Account, id: number, assignment: Assignment): World {
  getWorld(account.db, id);
  assign(account, { kind: 'world', id }, assignment);
  return getWorld(account.db, id);
}

/** Whatever else belongs to the world goes by its foreign key. */
export function deleteWorld(account: Account, id: number): World {
  const { db } = account;
  return db.transaction(() => {
    const world = getWorld(db, id);
    for (const campaign of listCampaigns(db, id)) deleteCampaign(account, campaign.id);
    db.run('DELETE FROM Worlds WHERE id = ?', id);
    account.files.sweep();
    account.announce('world.deleted', { id });
    return world;
  });
}
