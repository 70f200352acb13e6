import '../../support/translation';
import { expect, test, vi } from 'vitest';
import { UndoStack } from '../../../client-extension/features/books/saving/undo-stack';
import { ImportJob } from '../../../client-extension/features/import-export/import-job';
import { offerUndo } from '../../../client-extension/features/import-export/offer-undo';
import { choose } from '../../../client-extension/ui/dialogs/choose';
import { routes } from '../../../shared/contract/routes';
import { aBook, edit } from '../core/builders';
import { aHarbour } from '../library/harbour';
import { loseAnswers } from '../library/lose-answers';

vi.mock('../../../client-extension/ui/dialogs/choose', () => ({ choose: vi.fn() }));
vi.mock('../../../client-extension/ui/dialogs/dialog', () => ({ openDialog: () => ({ close() {} }) }));

/** The book's first step has deleted "ferry", which leaves "bell". */
async function afterADelete() {
  const harbour = await aHarbour();
  const { uuid } = harbour.book;
  const undoStack = new UndoStack({ app: harbour, outbox: { flush: async () => {} } }, uuid);
  await undoStack.apply('Deleted', [{ op: 'delete', book: uuid, uids: [1] }]);
  return { ...harbour, undoStack, uuid };
}

test('a step whose undo is refused is skipped with the reason, and then the one before it can be undone', async () => {
  const { undoStack, plugin, uuid, texts } = await afterADelete();
  const attic = await aBook(plugin, 'Attic');
  await undoStack.apply('Copied', [{ op: 'copy', book: uuid, uids: [2], to: attic.uuid }]);
  await plugin.call(routes.deleteBook, { params: attic });
  await expect(undoStack.undo()).rejects.toThrow(/"Attic" is in the trash.*skipped: Copied/);
  await undoStack.undo();
  expect(texts()).toEqual(['ferry', 'bell']);
});

test('a step that was edited over stays on Cancel, and can be skipped with the edit kept', async () => {
  const { undoStack, plugin, book, uuid, texts } = await afterADelete();
  await undoStack.apply('Changed', [{ op: 'update', book: uuid, uid: 2, fields: { content: 'gong' } }]);
  await edit(plugin, book, 2, { content: 'horn' });
  await undoStack.undo();
  expect(undoStack.history.undoable.value).toHaveLength(2);
  choose.mockResolvedValueOnce('skip');
  await undoStack.undo();
  await undoStack.undo();
  expect(texts()).toEqual(['ferry', 'horn']);
});

test('an undo whose answer was lost stays on offer, and is then done once', async () => {
  const { undoStack, network, texts } = await afterADelete();
  const reconnect = loseAnswers(network);
  await expect(undoStack.undo()).rejects.toThrow('may not have been stored');
  reconnect();
  await undoStack.undo();
  expect(texts()).toEqual(['ferry', 'bell']);
  await undoStack.redo();
  expect(texts()).toEqual(['bell']);
});

test("an update from a file joins the book's undo, also after a lost answer, and its dialog's Undo keeps in step", async () => {
  const { undoStack, backend, library, network, uuid, texts } = await afterADelete();
  const file = new File([JSON.stringify({ entries: { 7: { uid: 7, key: ['reef'], content: 'reef' } } })], 'New.json');
  const withoutProgress = { ...backend, call: (route, input) => backend.call(route, input) };
  const job = new ImportJob({ backend: withoutProgress, library }, file, uuid);
  await job.start();
  const reconnect = loseAnswers(network);
  await job.update(job.state.value.book, false);
  expect(job.state.value).toMatchObject({ stage: 'failed', canRetry: true });
  reconnect();
  await job.retry();
  expect(undoStack.history.undoable.value).toMatchObject([{ label: 'Deleted' }, { label: 'Updated from New.json' }]);

  await job.state.value.undo();
  await undoStack.redo();
  expect(texts()).toEqual(['reef']);
  await undoStack.undo();
  await undoStack.undo();
  expect(texts()).toEqual(['ferry', 'bell']);
});

test("undo and redo of a change of behaviour take the book's settings along, unless one was edited since", async () => {
  const harbour = await aHarbour();
  const { backend, library } = harbour;
  const entries = [{ content: 'kiln', foreign: { mode: 'normal' } }];
  const book = await backend.call(routes.createBook, { body: { name: 'Pottery', rules: 'sillytavern', entries } });
  const { stepId } = await backend.call(routes.applyHomeBehaviour, { params: book });
  offerUndo(harbour, book, { stepId, label: 'As in RisuAI' });
  const undoStack = new UndoStack({ app: harbour, outbox: { flush: async () => {} } }, book.uuid);
  const recursion = () => library.books.value.find(({ uuid }) => uuid === book.uuid).settings.recursive_scanning;

  await undoStack.undo();
  expect(recursion()).toBeNull();
  await undoStack.redo();
  expect(recursion()).toBe(true);
  await backend.call(routes.updateBook, { params: book, body: { recursive_scanning: false } });
  await undoStack.undo();
  expect(recursion()).toBe(false);
});
