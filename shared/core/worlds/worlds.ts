import type { Assignment } from '../../contract/world-routes';
import { Refusal } from '../../errors/refusal';
import type { World } from '../../lore/world';
import type { Database } from '../db/database';
import type { CoreContext } from '../ports/context';
import { assign, assignedBooks } from './assignments';
import { deleteCampaign, listCampaigns } from './campaigns';

export function listWorlds(db: Database): World[] {
  return db.column<number>('SELECT id FROM Worlds ORDER BY id').map((id) => getWorld(db, id));
}

/** Refuses an unknown id. */
export function getWorld(db: Database, id: number): World {
  const [name] = db.column<string>('SELECT name FROM Worlds WHERE id = ?', id);
  if (name === undefined) throw new Refusal('not-found', `There is no world ${id}.`);
  return { id, name, lorebooks: assignedBooks(db, { kind: 'world', id }) };
}

export function createWorld(context: CoreContext, name: string): World {
  const id = context.db.run('INSERT INTO Worlds (name) VALUES (?)', name).lastInsertRowid;
  context.announce('world.created', { id });
  return getWorld(context.db, id);
}

export function renameWorld(context: CoreContext, id: number, name: string): World {
  const world = getWorld(context.db, id);
  context.db.run('UPDATE Worlds SET name = ? WHERE id = ?', name, id);
  context.announce('world.updated', { id });
  return { ...world, name };
}

export function assignToWorld(context: CoreContext, id: number, assignment: Assignment): World {
  getWorld(context.db, id);
  assign(context, { kind: 'world', id }, assignment);
  return getWorld(context.db, id);
}

/** Campaigns are deleted one by one for their events. Foreign keys delete everything else of the world. */
export function deleteWorld(context: CoreContext, id: number): World {
  const { db } = context;
  return db.transaction(() => {
    const world = getWorld(db, id);
    for (const campaign of listCampaigns(db, id)) deleteCampaign(context, campaign.id);
    db.run('DELETE FROM Worlds WHERE id = ?', id);
    context.uploads.sweep();
    context.announce('world.deleted', { id });
    return world;
  });
}
