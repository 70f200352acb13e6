/** @jsxImportSource preact */
import '../../../support/document';
import { cleanup, fireEvent, render, screen } from '@testing-library/preact';
import { afterEach, expect, test, vi } from 'vitest';
import { Conversation } from '../../../../client-extension/features/fragments/lorekeeper/conversation';
import { openNoteDialog } from '../../../../client-extension/features/fragments/upload/note-dialog';
import { UploadList } from '../../../../client-extension/features/fragments/upload/upload-list';
import { addFiles, uploads } from '../../../../client-extension/features/fragments/upload/uploads';
import { dialog } from '../../../support/fake-popup';
import { SOON } from '../../library/harbour';
import { aBrowser } from '../../ui/browser-storage';
import { aCampaignWithFragment } from './campaign-fragments';
import { press } from './screen';

vi.mock('../../../../client-extension/host/models/captions', () => ({ imageReaders: () => [] }));
vi.mock('../../../../client-extension/host/page/popup', () => import('../../../support/fake-popup'));
afterEach(cleanup);

const field = (label) => screen.findByLabelText(label, {}, SOON);
const type = async (label, value) => fireEvent.input(await field(label), { target: { value } });
const browserDrafts = () => Object.keys(localStorage);
const aBell = () => new File(['pixels'], 'bell.png', { type: 'image/png' });

async function aDescriptionLeftByEscape() {
  const { store, page } = await aCampaignWithFragment();
  // An upload that reports its progress needs XMLHttpRequest.
  const { call } = page.backend;
  page.backend.call = (route, input) => call(route, input);
  const reload = aBrowser();
  render(<UploadList store={store} />);
  addFiles(store, [aBell()]);
  await type('What the image shows', 'A drowned bell.');
  dialog.escape();
  await screen.findByText(/Not sealed yet/, {}, SOON);
  return { store, reload };
}

async function expectSealsAsTyped(store) {
  await field('What the image shows');
  await press('Seal');
  await expect.poll(browserDrafts).toEqual([]);
  const { revealed } = await store.decipher(store.fragments.value.find(({ original }) => original));
  expect([revealed, uploads.value]).toMatchObject([[{ text: 'A drowned bell.' }], []]);
}

test('Escape keeps a typed description with its file', async () => {
  const { store } = await aDescriptionLeftByEscape();
  await press('Go on typing');
  await expectSealsAsTyped(store);
});

test('after a reload, a typed description waits for its file to be added again', async () => {
  const { store, reload } = await aDescriptionLeftByEscape();
  uploads.value = [];
  reload();
  await screen.findByText(/Add the file again/, {}, SOON);
  addFiles(store, [aBell()]);
  await expectSealsAsTyped(store);
});

test('a description that is discarded takes its upload along', async () => {
  await aDescriptionLeftByEscape();
  await press('Discard');
  expect([browserDrafts(), uploads.value]).toEqual([[], []]);
});

test('a note outlasts a reload, and its text leaves the browser once it is sealed', async () => {
  const { store } = await aCampaignWithFragment();
  const reload = aBrowser();
  openNoteDialog(store);
  await type('Title', 'Letter');
  await type('Text', 'Come at dusk.');
  dialog.escape();
  reload();
  openNoteDialog(store);
  expect((await field('Text')).value).toBe('Come at dusk.');
  await press('Seal');
  await expect.poll(browserDrafts).toEqual([]);
  expect(store.fragments.value.map(({ title }) => title)).toContain('Letter');
});

test('a note quotes the comments that sealing would delete', async () => {
  const { store } = await aCampaignWithFragment();
  aBrowser();
  openNoteDialog(store);
  await type('Text', 'Come at dusk. %% A trap. %%');
  expect(screen.queryByText('%% A trap. %%')).not.toBeNull();
  dialog.escape();
});

test('a question that had not reached the core at a reload is back in the box, with what was typed after it', async () => {
  const { store, page } = await aCampaignWithFragment();
  const reload = aBrowser();
  page.backend.call = () => new Promise(() => {});
  const before = new Conversation(store);
  before.submit('Who sank her?');
  before.draft.value = 'And why?';
  reload();
  expect(new Conversation(store).draft.value).toBe('Who sank her?\nAnd why?');
});
