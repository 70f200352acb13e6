/** @jsxImportSource preact */
import '../../support/document';
import '../../support/translation';
import { EventEmitter, once } from 'node:events';
import { signal } from '@preact/signals';
import { cleanup, fireEvent, render, screen } from '@testing-library/preact';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { booksTab } from '../../../client-extension/features/books/books-tab';
import { BlockedDrafts } from '../../../client-extension/features/books/saving/blocked-drafts';
import { DraftStore } from '../../../client-extension/features/books/saving/draft-store';
import { Outbox } from '../../../client-extension/features/books/saving/outbox';
import { createSlots } from '../../../client-extension/slots';
import { routes } from '../../../shared/contract/routes';
import { edit, entriesOf, textsOf } from '../core/builders';
import { aHarbour, SOON } from '../library/harbour';

vi.mock('../../../client-extension/host/page/popup', () => import('../../support/fake-popup'));

vi.mock('../../../client-extension/host/models/tokens', () => ({ countTokens: async (text) => text.length }));

window.Element.prototype.scrollTo = () => {};
afterEach(cleanup);

const type = (label, value) =>
  fireEvent.input(screen.getByLabelText(label, { selector: 'input, textarea' }), { target: { value } });
const press = async (label) => fireEvent.click(await screen.findByText(label, { selector: 'button, button *' }, SOON));

/** The table renders only the rows that fit, and jsdom gives every element a height of 0. */
function makeRoomForRows() {
  const height = vi.spyOn(window.Element.prototype, 'clientHeight', 'get').mockReturnValue(400);
  onTestFinished(() => height.mockRestore());
}

function showBooksTab(harbour, location) {
  const { backend, library } = harbour;
  vi.stubGlobal('getComputedStyle', window.getComputedStyle);
  const windowLocation = signal({ tab: 'books', ...location });
  const app = { backend, library, windowLocation, slots: createSlots() };
  const lifetime = new window.AbortController();
  harbour.signal.addEventListener('abort', () => lifetime.abort());
  const context = { app, outbox: new Outbox(app, new DraftStore('wren'), () => {}, lifetime.signal) };
  const BooksTab = booksTab(context);
  render(<BlockedDrafts context={context} />);
  return { context, windowLocation, unmount: render(<BooksTab />).unmount };
}

/** The Books tab, open on the first of two entries. */
async function anOpenEntry() {
  const harbour = await aHarbour();
  const { book, network, plugin } = harbour;
  const { context, windowLocation, unmount } = showBooksTab(harbour, { book: book.uuid, uid: 1 });
  await screen.findByLabelText('Content', {}, SOON);

  /** Starts a save, and keeps it in flight until the returned function is called. */
  async function stallSave() {
    const line = new EventEmitter();
    network.intercept = (address, init) => {
      if (init.method !== 'PUT') return undefined;
      network.intercept = () => undefined;
      line.emit('stalled');
      return once(line, 'clear').then(() => fetch(address, init));
    };
    void context.outbox.flush();
    await once(line, 'stalled');
    return () => line.emit('clear');
  }
  const go = async (uid, text) => {
    windowLocation.value = { ...windowLocation.value, uid };
    await screen.findByDisplayValue(text, {}, SOON);
  };
  return { ...harbour, ...context, stallSave, go, closeWindow: unmount, stored: () => textsOf(plugin, book) };
}

test('typing, going to another entry and closing the window in mid-save lose nothing', async () => {
  const { stallSave, go, closeWindow, stored, plugin, book } = await anOpenEntry();
  type('Content', 'ferry at');
  const letThrough = await stallSave();
  type('Content', 'ferry at dawn');
  type('Primary Keywords', 'boat');
  await go(2, 'bell');
  type('Content', 'bell at dusk');
  await go(1, 'ferry at dawn');
  type('Title/Memo', 'Ferry');
  closeWindow();
  letThrough();
  await expect.poll(stored, SOON).toEqual(['ferry at dawn', 'bell at dusk']);
  expect(await entriesOf(plugin, book)).toMatchObject([{ title_memo: 'Ferry', key: ['boat'] }, { key: [] }]);
});

test('text typed on two devices at once can be kept as two entries', async () => {
  const { stallSave, stored, plugin, book } = await anOpenEntry();
  type('Content', 'ferry at dawn');
  const letThrough = await stallSave();
  await edit(plugin, book, 1, { content: 'ferry at noon' });
  letThrough();
  await press('Compare');
  expect(screen.getByLabelText('Content').value).toBe('ferry at dawn');
  await press('Keep both');
  await expect.poll(stored, SOON).toEqual(['ferry at noon', 'bell', 'ferry at dawn']);
});

test('what was typed into a book that is deleted elsewhere can be saved in another', async () => {
  const { stallSave, plugin, params } = await anOpenEntry();
  const attic = await plugin.call(routes.createBook, { body: { name: 'Attic' } });
  type('Content', 'ferry at dawn');
  const letThrough = await stallSave();
  type('Primary Keywords', 'boat');
  await plugin.call(routes.deleteBook, { params });
  await screen.findByText('This book is not in the library', {}, SOON);
  letThrough();
  await press('Compare');
  await press('Save as a new entry');
  await expect.poll(() => entriesOf(plugin, attic), SOON).toMatchObject([{ content: 'ferry at dawn', key: ['boat'] }]);
});

test('the history opens with what was just typed, also while the library fails to load', async () => {
  const { network, stored } = await anOpenEntry();
  const failure = { error: { code: 'internal', message: 'The lists failed.' } };
  network.intercept = (address) =>
    address.endsWith(routes.library.path) ? Promise.resolve(Response.json(failure, { status: 500 })) : undefined;
  type('Content', 'ferry at dawn');
  fireEvent.click(screen.getByLabelText('History'));
  await screen.findByText('Restore this version', {}, SOON);
  expect(await stored()).toEqual(['ferry at dawn', 'bell']);
});

test('the total of tokens is the sum of the counts that the rows show', async () => {
  makeRoomForRows();
  await anOpenEntry();
  // This tokenizer counts the letters of “ferry” and “bell”. The estimates add up to 3.
  expect(await screen.findByText('2 entries · 9 tokens', {}, SOON)).toBeDefined();
});

test('an entry that waits for a fragment is shown neither by a search nor in its book until the user asks', async () => {
  const harbour = await aHarbour();
  await edit(harbour.plugin, harbour.book, 1, { content: 'ferryman did it', requiredCertainty: 'confirmed' });
  await expect.poll(harbour.texts, SOON).toContain('ferryman did it');
  showBooksTab(harbour, {});
  await screen.findByLabelText('Search every book', {}, SOON);
  type('Search every book', 'ferry');
  await screen.findByText('1 entry found', {}, SOON);
  expect(document.body.textContent).not.toContain('did it');
  await press('An entry that waits for a fragment');
  await screen.findByText('Spoilers ahead', {}, SOON);
  expect(screen.queryByLabelText('Content')).toBeNull();
  await press('Show me everything');
  await screen.findByDisplayValue('ferryman did it', {}, SOON);
});

test('making the open entry wait for a fragment keeps its form', async () => {
  const { plugin, book } = await anOpenEntry();
  await edit(plugin, book, 1, { content: 'ferryman did it', requiredCertainty: 'confirmed' });
  expect(await screen.findByDisplayValue('ferryman did it', {}, SOON)).toBeDefined();
});

test('a row previews the content below its decorators', async () => {
  makeRoomForRows();
  const { plugin, book } = await anOpenEntry();
  await edit(plugin, book, 2, { content: '@@depth 2\nThe bell tolls.', behavesAs: 'risuai' });
  expect((await screen.findByText(/The bell tolls/, {}, SOON)).textContent).not.toContain('@@');
});

test("a book's header names the program that most of its entries follow", async () => {
  const { plugin, book } = await anOpenEntry();
  for (const uid of [1, 2]) await edit(plugin, book, uid, { behavesAs: 'risuai' });
  expect(await screen.findByText(/^RoleForge rules, entries as in RisuAI · /, {}, SOON)).toBeDefined();
});
