import { randomUUID } from 'node:crypto';
import type { Assignment, DefaultCampaign } from '../../shared/contract/world-routes';
import { Refusal } from '../../shared/errors/refusal';
import type { Campaign } from '../../shared/lore/world';
import type { Account } from '../account/account';
import type { Database } from '../db/database';
import { assign, assignedBooks } from './assignments';

type CampaignRow = Omit<Campaign, 'lorebooks'>;

/** Of one world, or of all. */
export function listCampaigns(db: Database, worldId?: number): Campaign[] {
  return db
    .column<number>('SELECT id FROM Campaigns WHERE worldId = coalesce(?, worldId) ORDER BY id', worldId ?? null)
    .map((id) => getCampaign(db, id));
}

/** Refuses where there is none. */
export function getCampaign(db: Database, id: number): Campaign {
  const row = db.get<CampaignRow>('SELECT id, uuid, worldId, name, worldState FROM Campaigns WHERE id = ?', id);
  if (!row) throw new Refusal('not-found', `There is no campaign ${id}.`);
  return { ...row, lorebooks: assignedBooks(db, { kind: 'campaign', id }) };
}

export function createCampaign(
  account: Account,
  { worldId, name, worldState = '' }: { worldId: number; name: string; worldState?: string },
): Campaign {
  const insert = 'INSERT INTO Campaigns (uuid, worldId, name, worldState) VALUES (?, ?, ?, ?)';
  const id = account.db.run(insert, randomUUID(), worldId, name, worldState).lastInsertRowid;
  account.announce('campaign.created', { id });
  return getCampaign(account.db, id);
}

export function updateCampaign(
  account: Account,
  id: number,
  changes: { name?: string; worldState?: string },
): Campaign {
  const campaign = getCampaign(account.db, id);
  const { name = campaign.name, worldState = campaign.worldState } = changes;
  account.db.run('UPDATE Campaigns SET name = ?, worldState = ? WHERE id = ?', name, worldState, id);
  account.announce('campaign.updated', { id });
  return { ...campaign, name, worldState };
}

export function assignToCampaign(account: Account, id: number, assignment: Assignment): Campaign {
  getCampaign(account.db, id);
  assign(account, { kind: 'campaign', id }, assignment);
  return getCampaign(account.db, id);
}

export function deleteCampaign(account: Account, id: number): Campaign {
  const campaign = getCampaign(account.db, id);
  account.db.run('DELETE FROM Campaigns WHERE id = ?', id);
  account.announce('campaign.deleted', { id });
  return campaign;
}

export function listDefaultCampaigns(db: Database): DefaultCampaign[] {
  return db.all('SELECT owner, campaignId FROM DefaultCampaigns ORDER BY owner');
}

export function setDefaultCampaign(account: Account, owner: string, campaignId: number | null): DefaultCampaign[] {
  const { db } = account;
  if (campaignId === null) db.run('DELETE FROM DefaultCampaigns WHERE owner = ?', owner);
  else db.run('REPLACE INTO DefaultCampaigns (owner, campaignId) VALUES (?, ?)', owner, getCampaign(db, campaignId).id);
  account.announce('campaign.defaultChanged', { owner });
  return listDefaultCampaigns(db);
}
