/** @jsxImportSource preact */
import '../../support/document';
import '../../support/translation';
import { signal } from '@preact/signals';
import { cleanup, fireEvent, render, screen } from '@testing-library/preact';
import { afterEach, expect, test, vi } from 'vitest';
import { BookEditorState } from '../../../client-extension/features/books/book-editor-state';
import { FilingBar } from '../../../client-extension/features/books/filing/filing-bar';
import { fileBooks } from '../../../client-extension/features/books/filing/save-filing';
import { filterEntries, searchEntries } from '../../../client-extension/features/books/table/filtering';
import { routes } from '../../../shared/contract/routes';
import { newEntry } from '../../../shared/lore/entry';
import { add, entriesOf } from '../core/builders';
import { aHarbour } from '../library/harbour';

vi.mock('../../../client-extension/host/page/popup', () => ({ showPopup: vi.fn() }));
afterEach(cleanup);

const FILED = [
  { folder: 'People', tags: ['draft'] },
  { folder: ' People / Guards/', tags: ['draft', 'act 1'] },
  { folder: 'Peoples', tags: [] },
  { folder: '', tags: ['act 1'] },
];
const ENTRIES = FILED.map((fields, uid) => newEntry(uid, fields));
const uidsOf = (entries) => entries.map(({ uid }) => uid);

test.each([
  [{ folder: 'People' }, [0, 1]],
  [{ folder: 'People/Guards' }, [1]],
  [{ folder: '' }, [3]],
  [{ tags: ['draft', 'act 1'] }, [1]],
])('the filter %j leaves %j', (filter, uids) => {
  expect(uidsOf(filterEntries(ENTRIES, filter))).toEqual(uids);
});

test('the search looks in folders and tags', () => {
  expect(uidsOf(searchEntries(ENTRIES, ['guards', 'act'], false))).toEqual([1]);
});

test('the bar offers the folders and tags below the open folder, with their counts', () => {
  const onChange = vi.fn();
  const labels = () => screen.queryAllByRole('button').flatMap(({ textContent }) => textContent || []);
  const { rerender } = render(<FilingBar items={ENTRIES} filter={{}} onChange={onChange} />);
  expect(labels()).toEqual(['People 2', 'Peoples 1', 'In no folder 1', 'act 1 2', 'draft 2']);
  rerender(<FilingBar items={ENTRIES} filter={{ folder: 'People' }} onChange={onChange} />);
  expect(labels()).toEqual(['All', 'People', 'Guards 1', 'act 1 1', 'draft 2']);
  fireEvent.click(screen.getByText('Guards'));
  expect(onChange).toHaveBeenLastCalledWith({ folder: 'People/Guards' });
  rerender(<FilingBar items={[newEntry(0)]} filter={{}} onChange={onChange} />);
  expect(labels()).toEqual([]);
});

async function anEditor() {
  const harbour = await aHarbour();
  for (const fields of FILED) await add(harbour.plugin, harbour.book, { content: '', ...fields });
  const app = { ...harbour, windowLocation: signal({ tab: 'books' }) };
  const opened = await app.library.open(harbour.book.uuid);
  await expect.poll(() => opened.value.entries.length).toBe(6);
  const editor = new BookEditorState({ app, outbox: { flush: async () => {} } }, harbour.book.uuid);
  const folders = async () => (await entriesOf(harbour.plugin, harbour.book)).slice(2).map(({ folder }) => folder);
  return { ...harbour, app, editor, folders };
}

test('renaming a folder takes those inside it along, as one step', async () => {
  const { editor, folders } = await anEditor();
  await editor.renameFolder('People', 'Town/Folk');
  expect(await folders()).toEqual(['Town/Folk', 'Town/Folk/Guards', 'Peoples', '']);
  await editor.undoStack.undo();
  expect(await folders()).toEqual(FILED.map(({ folder }) => folder));
});

test('a new entry starts in the open folder, which stays open', async () => {
  const { editor, folders } = await anEditor();
  editor.filter.value = { folder: 'Peoples', state: 'disabled' };
  await editor.add();
  expect((await folders()).at(-1)).toBe('Peoples');
  expect(editor.filter.value).toEqual({ folder: 'Peoples' });
});

test('filing a book changes only its folder and tags', async () => {
  const { app, plugin, book } = await anEditor();
  await fileBooks(app, [book], ({ tags }) => ({ folder: 'Saltmere', tags: [...tags, 'canon'] }));
  const { name, settings } = book;
  expect(await plugin.call(routes.getBook, { params: book })).toMatchObject({
    name,
    settings,
    folder: 'Saltmere',
    tags: ['canon'],
  });
});

test('undoing the filing of a book takes back that change, and keeps a tag that was added since', async () => {
  const { app, plugin, book } = await anEditor();
  const { undo } = await fileBooks(app, [book], () => ({ folder: 'Saltmere', tags: ['canon'] }));
  await app.backend.call(routes.updateBook, { params: book, body: { tags: ['canon', 'later'] } });
  await undo();
  const { folder, tags } = await plugin.call(routes.getBook, { params: book });
  expect({ folder, tags }).toEqual({ folder: undefined, tags: ['later'] });
});
