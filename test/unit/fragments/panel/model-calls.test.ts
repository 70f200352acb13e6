import '../../../support/document';
import { render, screen, waitFor } from '@testing-library/preact';
import { h } from 'preact';
import { expect, test, vi } from 'vitest';
import { useEnrichment } from '../../../../client-extension/features/fragments/map/enrichment';
import { askForTextSource } from '../../../../client-extension/features/fragments/upload/describe-dialog';
import { UploadList } from '../../../../client-extension/features/fragments/upload/upload-list';
import { addFiles, uploads } from '../../../../client-extension/features/fragments/upload/uploads';
import { SOON } from '../../library/harbour';
import { loseAnswers } from '../../library/lose-answers';
import { aCampaignWithFragment } from './campaign-fragments';
import { press } from './screen';

vi.mock('../../../../client-extension/host/models/captions', () => ({ imageReaders: () => [] }));
vi.mock('../../../../client-extension/features/fragments/upload/describe-dialog', () => ({
  askForTextSource: vi.fn(),
}));
vi.mock('../../../../client-extension/host/models/ask-model', () => ({
  askModel: () => new Promise(() => {}),
  whyNoModel() {},
}));
vi.mock('../../../../client-extension/ui/dialogs/ask', () => ({ confirm: async () => true }));

test.each([
  ['never arrived', false],
  ['lost its answer', true],
])('a caption whose upload %s is kept unseen, and sealed once by the retry', async (_, arrives) => {
  const { page, store } = await aCampaignWithFragment();
  const read = vi.fn(async () => 'A drowned bell.');
  askForTextSource.mockResolvedValue({ name: 'the captioner', read });
  const { call } = page.backend;
  // Progress is reported through XMLHttpRequest, which would bypass the test's network.
  page.backend.call = (route, input) => call(route, input);
  if (arrives) loseAnswers(page.network);
  else
    page.network.intercept = (_, { method }) => (method === 'GET' ? undefined : Promise.reject(new TypeError('Down.')));
  const list = render(h(UploadList, { store }));
  addFiles(store, [new File(['pixels'], 'bell.png', { type: 'image/png' })]);
  await screen.findByText(/may or may not have been stored/, {}, SOON);
  expect(document.body.innerHTML).not.toContain('drowned');

  page.network.intercept = () => undefined;
  await press('Try again');
  await waitFor(() => expect(uploads.value).toEqual([]), SOON);
  list.unmount();
  expect(read).toHaveBeenCalledOnce();
  expect(store.fragments.value).toHaveLength(2);
  const { revealed } = await store.decipher(store.fragments.value.find(({ original }) => original));
  expect(revealed).toMatchObject([{ text: 'A drowned bell.' }]);
});

test('leaving the map says so if it stops an enrichment, and only then', async () => {
  const { page, store, fragment } = await aCampaignWithFragment();
  await store.decipher(fragment);
  const Tools = () => useEnrichment(store).button;
  render(h(Tools)).unmount();
  expect(page.toasts).toEqual([]);

  const map = render(h(Tools));
  await press('Find more connections');
  await screen.findByRole('button', { name: 'Stop' }, SOON);
  map.unmount();
  expect(page.toasts).toEqual([expect.stringContaining('has stopped')]);
});
