/** @jsxImportSource preact */
import '../../support/document';
import '../../support/translation';
import { signal } from '@preact/signals';
import { cleanup, fireEvent, render, screen } from '@testing-library/preact';
import { afterEach, expect, test, vi } from 'vitest';
import { openBookSettings } from '../../../client-extension/features/books/book/book-settings';
import { BookEditorState } from '../../../client-extension/features/books/book-editor-state';
import { openFindAndReplace, SelectionBar } from '../../../client-extension/features/books/bulk/selection-bar';
import { Trash } from '../../../client-extension/features/trash/trash';
import { nameCheck, unusedName } from '../../../client-extension/library/taken-names';
import { startNewBook } from '../../../client-extension/ui/dialogs/new-book';
import { routes } from '../../../shared/contract/routes';
import { aBook, add, bookNames, edit } from '../core/builders';
import { aHarbour, SOON } from '../library/harbour';
import { loseAnswers } from '../library/lose-answers';

vi.mock('../../../client-extension/host/page/popup', () => import('../../support/fake-popup'));

afterEach(cleanup);

const type = async (label, value) =>
  fireEvent.input(await screen.findByLabelText(label, { selector: 'input' }, SOON), { target: { value } });
const press = async (label) => fireEvent.click(await screen.findByText(label, { selector: 'button' }, SOON));

async function anEditor() {
  const harbour = await aHarbour();
  vi.stubGlobal('getComputedStyle', window.getComputedStyle);
  const app = { ...harbour, windowLocation: signal({ tab: 'books' }) };
  const editor = new BookEditorState({ app, outbox: { flush: async () => {} } }, harbour.book.uuid);
  return { ...harbour, app, editor };
}

test('replacing e with ee runs once when its answer is lost and the user tries again, even in a new dialog', async () => {
  const { editor, network, texts } = await anEditor();
  openFindAndReplace(editor, [1, 2]);
  await type('Find', 'e');
  await type('Replace with', 'ee');
  const reconnect = loseAnswers(network);
  await press('Replace in 2 entries');
  await screen.findByText(/may or may not have been stored/, {}, SOON);
  await expect.poll(texts, SOON).toEqual(['feerry', 'beell']);
  reconnect();
  await screen.findByText('Try again', {}, SOON);
  expect(document.body.textContent).not.toContain('feeeerry');
  fireEvent.click(screen.getByLabelText('Close'));
  openFindAndReplace(editor, [1, 2]);
  await type('Find', 'e');
  await type('Replace with', 'ee');
  await press('Try again');
  await expect.poll(() => screen.queryByLabelText('Find'), SOON).toBeNull();
  expect(texts()).toEqual(['feerry', 'beell']);
  await editor.undoStack.undo();
  expect(texts()).toEqual(['ferry', 'bell']);
});

test('New entry after a lost answer opens that entry, unless it has been written in since', async () => {
  const { editor, network, plugin, book, texts } = await anEditor();
  for (const writeIn of [false, true]) {
    const reconnect = loseAnswers(network);
    await expect(editor.add()).rejects.toThrow('stored');
    reconnect();
    if (writeIn) await edit(plugin, book, 4, { content: 'toll' });
    await editor.add();
  }
  expect(texts()).toEqual(['ferry', 'bell', '', 'toll', '']);
});

test.each([
  ['Only the 1 shown', ['ferry']],
  ['All 2 selected', []],
])('deleting a selection with hidden rows asks first: %s', async (answer, left) => {
  const { editor, texts } = await anEditor();
  render(<SelectionBar editor={editor} uids={[1, 2]} shown={[2]} />);
  await press('Delete');
  await press('Cancel');
  await press('Delete');
  await press(answer);
  await expect.poll(texts, SOON).toEqual(left);
  await expect.poll(() => editor.undoStack.history.undoable.value, SOON).toHaveLength(1);
});

test.each([
  ['Edit', 'Edit 1 entry'],
  ['Replace', 'Find and replace in 1 entry'],
  ['Move or copy', 'Move or copy 1 entry'],
])('%s asks too, and can leave the hidden rows out', async (action, title) => {
  const { editor } = await anEditor();
  render(<SelectionBar editor={editor} uids={[1, 2]} shown={[2]} />);
  await press(action);
  await press('Only the 1 shown');
  expect(await screen.findByText(title, { selector: 'h2' }, SOON)).toBeTruthy();
});

test('the trash restores what a search finds, and what is ticked', async () => {
  const { editor, backend, plugin, book, texts } = await anEditor();
  for (const content of ['ferry toll', 'gull']) await add(plugin, book, { content });
  await editor.remove([1, 2, 3, 4]);
  render(<Trash backend={backend} />);
  await type('Search the trash', 'ferry');
  await press('Restore the 2 found');
  expect(screen.queryByText('Empty the trash')).toBeNull();
  fireEvent.click(screen.getByText('Cancel').nextElementSibling);
  await expect.poll(texts, SOON).toEqual(['ferry', 'ferry toll']);

  await type('Search the trash', '');
  fireEvent.click((await screen.findAllByLabelText(/^Select /, {}, SOON))[0]);
  await press('Restore 1 selected');
  await expect.poll(texts, SOON).toEqual(['ferry', 'ferry toll', 'gull']);
});

test('a new book cannot take a name that is in use, in any letter case', async () => {
  const { app, plugin } = await anEditor();
  startNewBook(app);
  await type('Name', ' harbour ');
  fireEvent.submit((await screen.findByText('Another book has this name.')).closest('form'));
  await type('Name', 'Reef');
  await press('Create');
  await expect.poll(() => bookNames(plugin), SOON).toEqual(['Harbour', 'Reef']);
});

test('a book cannot be renamed to a name in use, and may keep one that it already shares', async () => {
  const { app, plugin, library, book } = await anEditor();
  for (const name of ['Reef', 'Harbour']) await aBook(plugin, name);
  await library.refresh();
  openBookSettings(app, book);
  await type('Name', 'Reef');
  fireEvent.submit((await screen.findByText('Another book has this name.')).closest('form'));
  await type('Name', 'HARBOUR');
  await press('Save');
  await expect
    .poll(() => plugin.call(routes.getBook, { params: book }), SOON)
    .toMatchObject({ name: 'HARBOUR', revision: book.revision + 1 });
});

test('a suggested name is one that the check accepts', async () => {
  await anEditor();
  const worlds = [{ name: 'coast' }, { name: 'Coast 2' }];
  const check = nameCheck('world', worlds);
  expect([check('Coast'), check(unusedName('Coast', worlds))]).toEqual(['Another universe has this name.', undefined]);
});
