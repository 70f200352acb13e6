import './translation';
import { expect, test } from 'vitest';
import { UndoStack } from '../../../client-extension/features/books/saving/undo-stack';
import { routes } from '../../../shared/contract/routes';
import { startPlugin } from '../../support/plugin';
import { aBook, textsOf } from '../core/builders';

test('a step that can no longer be undone fails once, and then the one before it can be undone', async () => {
  const plugin = await startPlugin();
  const [from, to] = [await aBook(plugin, 'From', ['a', 'b']), await aBook(plugin, 'To', [])];
  const undoStack = new UndoStack({ app: { backend: plugin }, outbox: { flush: async () => {} } });
  await undoStack.apply('Deleted', [{ op: 'delete', book: from.uuid, uids: [1] }]);
  await undoStack.apply('Copied', [{ op: 'copy', book: from.uuid, uids: [2], to: to.uuid }]);

  await plugin.call(routes.deleteBook, { params: to });
  await expect(undoStack.undo()).rejects.toMatchObject({ status: 404 });
  expect(undoStack.undoable.value).toHaveLength(2);

  await plugin.call(routes.emptyTrash);
  await expect(undoStack.undo()).rejects.toThrow('no longer');
  await undoStack.undo();
  expect(await textsOf(plugin, from)).toEqual(['a', 'b']);
});
