/** @jsxImportSource preact */
import '../../support/document';
import { cleanup, fireEvent, render, screen } from '@testing-library/preact';
import { afterEach, expect, test } from 'vitest';
import { WorldStateNote } from '../../../client-extension/features/worlds/world-state-note';
import { routes } from '../../../shared/contract/routes';
import { aHarbour, SOON } from '../library/harbour';

afterEach(cleanup);

async function aNote() {
  const harbour = await aHarbour();
  const { plugin, backend, library, campaign } = harbour;
  const params = { id: campaign.id };
  const Live = () => <WorldStateNote backend={backend} campaign={library.campaigns.value[0] ?? campaign} />;
  render(<Live />);
  const field = screen.getByLabelText<HTMLTextAreaElement>('World state');
  return {
    ...harbour,
    params,
    field,
    type: (value: string) => fireEvent.input(field, { target: { value } }),
    writeElsewhere: (worldState: string) => plugin.call(routes.updateCampaign, { params, body: { worldState } }),
    stored: async () => (await plugin.call(routes.getCampaign, { params })).worldState,
  };
}

const asksBeforeClosing = () => !window.dispatchEvent(new window.Event('beforeunload', { cancelable: true }));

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
  await expect.poll(async () => [await stored(), field.value], SOON).toEqual([kept, kept]);
  await expect.poll(asksBeforeClosing, SOON).toBe(false);
});

test('a save whose answer was lost is made again, and does not conflict with what was typed next', async () => {
  const { type, writeElsewhere, stored, network, toasts } = await aNote();
  network.intercept = (_, { method, body }) => {
    if (method !== 'PUT') return undefined;
    network.intercept = () => undefined;
    return writeElsewhere(JSON.parse(String(body)).worldState).then(() => Promise.reject(new TypeError('reset')));
  };
  type('Snow.');
  await screen.findByText(/Not saved yet/, {}, SOON);
  type('Snow, then a thaw.');
  await expect.poll(stored, SOON).toBe('Snow, then a thaw.');
  expect(toasts).toEqual([]);
});

test('the page asks before it closes on an unsaved note, unless its campaign is gone', async () => {
  const { type, plugin, params } = await aNote();
  await plugin.call(routes.deleteCampaign, { params });
  type('Snow.');
  expect(asksBeforeClosing()).toBe(true);
  await expect.poll(asksBeforeClosing, SOON).toBe(false);
});
