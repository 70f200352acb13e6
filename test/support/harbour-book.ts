import { expect, type Page } from '@playwright/test';
import type { Api } from './host/api';
import type { ModelRequest } from './host/model';

const entry = (uid: number, comment: string, content: string, fields: object) => ({
  uid,
  comment,
  content,
  key: [],
  keysecondary: [],
  order: 100 + uid,
  position: 0,
  ...fields,
});

const ENTRIES = [
  entry(0, 'The town', 'Greywater is a harbour town.', { constant: true }),
  entry(1, 'The ferry', 'The ferry sails at dusk under Captain Ruse.', { key: ['ferry'] }),
  entry(2, 'The captain', 'She has never lost a passenger.', { key: ['Ruse'] }),
  entry(3, 'The lighthouse', 'The lighthouse has been dark for a year.', { key: ['lighthouse'] }),
];

/** A World Info file with a constant, an entry for `QUESTION`, one that recursion brings in, and one that stays out. */
export const HARBOUR = { entries: { ...ENTRIES } };
export const QUESTION = 'When does the ferry leave?';

export function expectHarbourLore(request: ModelRequest): void {
  const timesSent = ENTRIES.map(({ content }) => request.text.split(content).length - 1);
  expect(timesSent, 'how often each entry of the book was sent').toEqual([1, 1, 1, 0]);
}

/** Opens the lore of the reply to `QUESTION`, and checks it. */
export async function expectHarbourLoreInModal(page: Page): Promise<void> {
  await page.locator('.last_mes .rf-lore-button').click();
  const modal = page.getByRole('dialog', { name: 'Lore in reply #2' });
  for (const text of ['🔵 1 constant', '🟢 2 normal', 'Harbour', 'The town', 'The ferry', 'The captain']) {
    await expect(modal).toContainText(text, { useInnerText: true });
  }
  await expect(modal).not.toContainText('vectorized');
}

/** Puts the book in the library, and in a world with one campaign. All three take the name. */
export async function addHarbourCampaign(api: Api, name = 'Harbour'): Promise<{ uuid: string; worldId: number }> {
  const file = Buffer.from(JSON.stringify(HARBOUR));
  const { uuid } = await api.post<{ uuid: string }>(`/lorebooks/import?filename=${name}.json`, file);
  const { id: worldId } = await api.post<{ id: number }>('/worlds', { name });
  await api.patch(`/worlds/${worldId}/lorebooks`, { add: [uuid] });
  await api.post('/campaigns', { worldId, name });
  return { uuid, worldId };
}
