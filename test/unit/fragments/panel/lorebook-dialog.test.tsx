/** @jsxImportSource preact */
import '../../../support/document';
import { signal } from '@preact/signals';
import { cleanup, fireEvent, render, screen } from '@testing-library/preact';
import { afterEach, expect, test, vi } from 'vitest';
import { DraftForm } from '../../../../client-extension/features/fragments/lorebook/draft-form';
import { bookEdits } from '../../../../client-extension/library/edits/book-edits';
import { routes } from '../../../../shared/contract/routes';
import { SOON } from '../../library/harbour';
import { aBrowser } from '../../ui/browser-storage';
import { aCampaignWithFragment } from './campaign-fragments';

vi.mock('../../../../shared/fragments/lorebook/model-entries', async (original) => ({
  ...(await original()),
  partsForModel: () => ['Refused', 'Refused too', 'Odo', 'Mara'],
}));
vi.mock('../../../../client-extension/host/models/ask-model', () => ({
  modelLimits: async () => ({ contextTokens: 8000 }),
  async askModel({ prompt }) {
    if (prompt.includes('Refused')) throw new Error(prompt.includes('too') ? 'No again.' : 'No.');
    const title = prompt.includes('Mara') ? 'Mara' : 'Odo';
    return JSON.stringify([{ title, content: `${title} is a pilot.` }]);
  },
}));
vi.mock('../../../../client-extension/host/page/popup', () => import('../../../support/fake-popup'));
afterEach(cleanup);

async function press(name) {
  await expect.poll(() => screen.queryByRole('button', { name })?.disabled, SOON).toBe(false);
  fireEvent.click(screen.getByRole('button', { name }));
}

async function draftTwoEntries(store, fragment) {
  await store.decipher(fragment);
  const close = vi.fn();
  render(<DraftForm store={store} fragmentId={fragment.id} close={close} />);
  await press('Draft with the model');
  await press('Skip that part');
  await screen.findByText('No again.', {}, SOON);
  await press('Skip that part');
  await screen.findByText('2 of 2 ticked', {}, SOON);
  return close;
}

test('two parts in a row can be skipped, and a book that exists gets the entries that it lacks', async () => {
  const { store, fragment, page } = await aCampaignWithFragment();
  aBrowser();
  page.windowLocation = signal(undefined);
  const { uuid } = await page.backend.call(routes.createBook, { body: { name: 'Pilots' } });
  await bookEdits(page).batch([{ op: 'add', book: uuid, entry: { title_memo: 'Odo', content: 'Mine.' } }]);
  const close = await draftTwoEntries(store, fragment);
  const into = screen.getByLabelText('Into');
  fireEvent.change(into, { target: { value: screen.getByRole('option', { name: 'Pilots' }).value } });
  await press('Add 1 entry');
  await expect.poll(() => close, SOON).toHaveBeenCalled();
  const { entries } = (await page.library.open(uuid)).value;
  expect(entries.map(({ content }) => content)).toEqual(['Mine.', 'Mara is a pilot.']);
});

test('a new book joins the campaign at the second try, if that step failed at the first', async () => {
  const { store, fragment, page } = await aCampaignWithFragment();
  aBrowser();
  page.windowLocation = signal(undefined);
  const close = await draftTwoEntries(store, fragment);
  const { call } = page.backend;
  page.backend.call = (route, ...rest) =>
    route === routes.assignToCampaign ? Promise.reject(new Error('Down.')) : call(route, ...rest);
  await press('Add 2 entries');
  await screen.findByText('Down.', {}, SOON);
  page.backend.call = call;
  await press('Add 2 entries');
  await expect.poll(() => close, SOON).toHaveBeenCalled();
  expect(page.library.books.value).toHaveLength(1);
  expect(page.library.campaign.value.lorebooks).toEqual([page.library.books.value[0].uuid]);
});
