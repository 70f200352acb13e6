import { Refusal } from '../../shared/errors/refusal';
import type { Scene } from '../../shared/story/scenes/scene';
import type { Account } from '../account/account';
import type { Database } from '../db/database';
import { getCampaign } from '../store/campaigns';

type SceneFields = Pick<Scene, 'title' | 'description' | 'recap' | 'metadata'>;
type StoredScene = Scene & { readonly campaignId: number };
type SceneRow = Omit<StoredScene, 'source' | 'metadata'> & Record<'source' | 'metadata', string>;

const SELECT = 'SELECT id, campaignId, source, title, description, recap, metadata, createdAt FROM Scenes';

function toScene(row: SceneRow): StoredScene {
  return { ...row, source: JSON.parse(row.source), metadata: JSON.parse(row.metadata) };
}

function fieldValues({ title, description, recap, metadata }: SceneFields): string[] {
  return [title, description, recap, JSON.stringify(metadata)];
}

export function listScenes(db: Database, campaignId: number): Scene[] {
  return db.all<SceneRow>(`${SELECT} WHERE campaignId = ? ORDER BY id`, campaignId).map(toScene);
}

function findScene(db: Database, id: number): StoredScene {
  const row = db.get<SceneRow>(`${SELECT} WHERE id = ?`, id);
  if (!row) throw new Refusal('not-found', `There is no scene ${id}.`);
  return toScene(row);
}

export function addScene(account: Account, campaignId: number, scene: SceneFields & Pick<Scene, 'source'>): Scene {
  const { db } = account;
  const { source } = scene;
  getCampaign(db, campaignId);
  if (db.get('SELECT id FROM Scenes WHERE campaignId = ? AND anchor = ?', campaignId, source.anchor)) {
    throw new Refusal('conflict', `A scene already ends at message ${source.messageId}.`);
  }
  const { lastInsertRowid } = db.run(
    `INSERT INTO Scenes (campaignId, anchor, source, createdAt, title, description, recap, metadata)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
    ...[campaignId, source.anchor, JSON.stringify(source), new Date().toISOString(), ...fieldValues(scene)],
  );
  account.announce('story.changed', { campaignId });
  return findScene(db, lastInsertRowid);
}

export function updateScene(account: Account, id: number, changes: Partial<SceneFields>): Scene {
  const scene = { ...findScene(account.db, id), ...changes };
  const update = 'UPDATE Scenes SET (title, description, recap, metadata) = (?, ?, ?, ?) WHERE id = ?';
  account.db.run(update, ...fieldValues(scene), id);
  account.announce('story.changed', { campaignId: scene.campaignId });
  return scene;
}

export function deleteScene(account: Account, id: number): Scene {
  const scene = findScene(account.db, id);
  account.db.run('DELETE FROM Scenes WHERE id = ?', id);
  account.announce('story.changed', { campaignId: scene.campaignId });
  return scene;
}
