import { Refusal } from '../../errors/refusal';
import type { Scene } from '../../story/scenes/scene';
import type { Database } from '../db/database';
import type { CoreContext } from '../ports/context';
import { getCampaign } from '../worlds/campaigns';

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

export function addScene(context: CoreContext, campaignId: number, scene: SceneFields & Pick<Scene, 'source'>): Scene {
  const { db } = context;
  const { source } = scene;
  getCampaign(db, campaignId);
  if (db.get('SELECT id FROM Scenes WHERE campaignId = ? AND anchor = ?', campaignId, source.anchor)) {
    throw new Refusal('conflict', `A scene already ends at message ${source.messageId}.`);
  }
  const { lastInsertRowid } = db.run(
    `INSERT INTO Scenes (campaignId, anchor, source, createdAt, title, description, recap, metadata)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
    ...[campaignId, source.anchor, JSON.stringify(source), context.timestamp(), ...fieldValues(scene)],
  );
  context.announce('story.changed', { campaignId });
  return findScene(db, lastInsertRowid);
}

export function updateScene(context: CoreContext, id: number, changes: Partial<SceneFields>): Scene {
  const scene = { ...findScene(context.db, id), ...changes };
  const update = 'UPDATE Scenes SET (title, description, recap, metadata) = (?, ?, ?, ?) WHERE id = ?';
  context.db.run(update, ...fieldValues(scene), id);
  context.announce('story.changed', { campaignId: scene.campaignId });
  return scene;
}

export function deleteScene(context: CoreContext, id: number): Scene {
  const scene = findScene(context.db, id);
  context.db.run('DELETE FROM Scenes WHERE id = ?', id);
  context.announce('story.changed', { campaignId: scene.campaignId });
  return scene;
}
