/** @jsxImportSource preact */
import '../../support/document';
import { cleanup, fireEvent, render, screen } from '@testing-library/preact';
import { afterEach, expect, test } from 'vitest';
import { resumeDrafts } from '../../../client-extension/features/worlds/world-state-draft';
import { WorldStateNote } from '../../../client-extension/features/worlds/world-state-note';
import { routes } from '../../../shared/contract/routes';
import { aHarbour, SOON } from '../library/harbour';
import { loseAnswers } from '../library/lose-answers';
import { openPage } from '../library/page';
import { aBrowser } from '../ui/browser-storage';

afterEach(cleanup);

async function aNote() {
  const harbour = await aHarbour();
  const { plugin, backend, library, campaign } = harbour;
  const reload = aBrowser();
  const params = { id: campaign.id };
  const Live = () => <WorldStateNote backend={backend} campaign={library.campaigns.value[0] ?? campaign} />;
  render(<Live />);
  const field = screen.getByLabelText<HTMLTextAreaElement>('Story state');
  return {
    ...harbour,
    params,
    reload,
    field,
    type: (value: string) => fireEvent.input(field, { target: { value } }),
    writeElsewhere: (worldState: string) => plugin.call(routes.updateCampaign, { params, body: { worldState } }),
    stored: async () => (await plugin.call(routes.getCampaign, { params })).worldState,
  };
}

const browserDrafts = () => Object.keys(localStorage);

test.each([
  ['Keep mine', 'The bridge is down.'],
  ['Keep the other', 'The mill has burned.'],
])('of two devices’ notes neither is lost until the user says “%s”', async (choice, kept) => {
  const { type, writeElsewhere, stored, field, toasts } = await aNote();
  await writeElsewhere('The mill has burned.');
  type('The bridge is down.');
  const button = await screen.findByRole('button', { name: choice }, SOON);
  expect([await stored(), field.value]).toEqual(['The mill has burned.', 'The bridge is down.']);
  expect(toasts).toHaveLength(1);
  fireEvent.click(button);
  await expect.poll(async () => [await stored(), field.value]).toEqual([kept, kept]);
  await expect.poll(browserDrafts).toEqual([]);
});

test('a save whose answer was lost is made again, and does not conflict with what was typed next', async () => {
  const { type, stored, network, toasts } = await aNote();
  const reconnect = loseAnswers(network);
  type('Snow.');
  await screen.findByText(/Not saved yet/, {}, SOON);
  reconnect();
  type('Snow, then a thaw.');
  await expect.poll(stored).toBe('Snow, then a thaw.');
  expect(toasts).toEqual([]);
});

test('a note is kept in the browser until it is saved, unless its campaign is gone for good', async () => {
  const { type, plugin, params } = await aNote();
  await plugin.call(routes.deleteCampaign, { params });
  type('Snow.');
  await screen.findByText(/is in the trash/, {}, SOON);
  expect(browserDrafts()).toHaveLength(1);
  await plugin.call(routes.emptyTrash);
  type('Snow again.');
  await expect.poll(browserDrafts).toEqual([]);
});

test('a note that was typed offline is saved by the next page load, with no window open', async () => {
  const { type, stored, backend, plugin, reload } = await aNote();
  backend.call = () => Promise.reject(new Error('Offline.'));
  type('Snow.');
  await screen.findByText(/Not saved yet/, {}, SOON);
  cleanup();
  reload();
  resumeDrafts(openPage(plugin.origin).backend);
  await expect.poll(stored).toBe('Snow.');
  await expect.poll(browserDrafts).toEqual([]);
});
