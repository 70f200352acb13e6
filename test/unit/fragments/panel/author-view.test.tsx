/** @jsxImportSource preact */
import '../../../support/document';
import { cleanup, fireEvent, render, screen } from '@testing-library/preact';
import { afterEach, expect, test, vi } from 'vitest';
import { routes } from '../../../../shared/contract/routes';
import { dialog } from '../../../support/fake-popup';
import { SOON } from '../../library/harbour';
import { aBrowser } from '../../ui/browser-storage';
import { aCampaignWithFragment } from './campaign-fragments';

vi.mock('../../../../client-extension/host/page/popup', () => import('../../../support/fake-popup'));
afterEach(cleanup);

const press = async (name) => fireEvent.click(await screen.findByLabelText(name, {}, SOON));
const pressText = async (text) => fireEvent.click(await screen.findByText(text, {}, SOON));

/** The author has typed "Mine." over the second passage, and has not saved. */
async function anUnsavedEdit() {
  const { store, plugin, fragment: params } = await aCampaignWithFragment();
  const reload = aBrowser();
  const texts = async () =>
    (await plugin.call(routes.listPassages, { params, query: { spoilers: true } })).passages.map(({ text }) => text);
  const editElsewhere = async (from, replacement) =>
    plugin.call(routes.editPassages, { params, body: { from, expected: [(await texts())[from]], texts: replacement } });
  // Its modules translate labels as they load, which needs the host.
  const { AuthorView } = await import('../../../../client-extension/features/fragments/author/author-view');
  render(<AuthorView store={store} fragmentId={params.id} />);
  await press('Edit or split passage 2');
  fireEvent.input(await screen.findByLabelText('Text', {}, SOON), { target: { value: 'Mine.' } });
  return { texts, editElsewhere, reload };
}

test('typed text outlasts a reload, and is saved to its passage though another tab has moved that', async () => {
  const { texts, editElsewhere, reload } = await anUnsavedEdit();
  dialog.escape();
  reload();
  await editElsewhere(0, ['One.', 'Two.']);
  await pressText('Go on typing');
  await pressText('Save');
  await screen.findByText('Passage 3 was saved.', {}, SOON);
  expect((await texts()).slice(0, 3)).toEqual(['One.', 'Two.', 'Mine.']);
  await expect.poll(() => Object.keys(localStorage)).toEqual([]);
});

test('another tab’s change of the same passage is shown before it is replaced, and Undo brings it back', async () => {
  const { texts, editElsewhere } = await anUnsavedEdit();
  await editElsewhere(1, ['Theirs.']);
  await pressText('Save');
  await screen.findByText(/changed elsewhere/, {}, SOON);
  expect((await texts())[1]).toBe('Theirs.');
  await pressText('Replace it with mine');
  await expect.poll(async () => (await texts())[1]).toBe('Mine.');
  await pressText('Undo');
  await expect.poll(async () => (await texts())[1]).toBe('Theirs.');
});
