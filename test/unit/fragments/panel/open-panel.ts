import { signal } from '@preact/signals';
import { screen, waitFor } from '@testing-library/preact';
import { expect } from 'vitest';
import { addSideTab, openPanel as open } from '../../../../client-extension/features/fragments/panel/open-panel';
import { mount } from '../../../../client-extension/features/side-panel';
import { createSlots } from '../../../../client-extension/slots';
import { SOON } from '../../library/harbour';

export const panel = () => screen.queryByRole('complementary');
export const shows = (text) => waitFor(() => expect(panel().textContent).toMatch(text), SOON);

/** Opens the side panel on the fragments, and waits until they are shown. */
export async function openPanel(stores, tab?) {
  Object.assign(stores.app, { slots: createSlots(), sideLocation: signal(undefined) });
  mount(stores.app, stores.lifetime);
  addSideTab(stores, stores.lifetime);
  open(stores, tab);
  await waitFor(() => expect(document.querySelector('.rf-fragments-panel')).not.toBeNull(), SOON);
}
