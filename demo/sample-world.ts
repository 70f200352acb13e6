import fs from 'node:fs';
import path from 'node:path';
import type { BookSummary } from '../shared/lore/book';
import type { Campaign, World } from '../shared/lore/world';
import type { Api } from '../test/support/host/api';
import { createCharacter } from '../test/support/host/host';
import { CLERK, LORE } from './lowwater/lore';

const FOLDER = path.join(import.meta.dirname, 'lowwater');
const CHAT = 'The first night';

export const CLERK_AVATAR = `${CLERK.name}.png`;

async function createLibrary(api: Api): Promise<Campaign> {
  const description = 'A drowned town, uncovered for three nights.';
  const book = await api.post<BookSummary>('/lorebooks', {
    name: 'Lowwater',
    description,
    // Only the player's message is scanned, so that it is easy to see what activated each entry.
    settings: { scan_depth: 1 },
  });
  for (const { narration: _, ...entry } of LORE) await api.post(`/lorebooks/${book.uuid}/entries`, entry);
  const world = await api.post<World>('/worlds', { name: 'Lowwater' });
  await api.patch(`/worlds/${world.id}/lorebooks`, { add: [book.uuid] });
  for (const file of fs.readdirSync(FOLDER).filter((name) => name.endsWith('.txt'))) {
    const route = `/worlds/${world.id}/fragments?filename=${encodeURIComponent(file)}`;
    await api.post(route, fs.readFileSync(path.join(FOLDER, file)));
  }
  return api.post<Campaign>('/campaigns', { worldId: world.id, name: 'The Long Ebb' });
}

async function createChat(api: Api, campaignId: number): Promise<void> {
  const avatar = await createCharacter(api, CLERK);
  const header = { chat_metadata: { roleforge: { campaignId } } };
  const greeting = { name: CLERK.name, is_user: false, send_date: new Date().toISOString(), mes: CLERK.first_mes };
  await api.host('/api/chats/save', { avatar_url: avatar, file_name: CHAT, chat: [header, greeting] });
  await api.host('/api/characters/merge-attributes', { avatar, chat: CHAT });
  await api.put('/default-campaigns', { owner: `character:${avatar}`, campaignId });
}

/** Makes the book, the world with its fragments, a campaign, and a chat that is bound to it. */
export async function createSampleWorld(api: Api): Promise<void> {
  const campaign = await createLibrary(api);
  await createChat(api, campaign.id);
}
