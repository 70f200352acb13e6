import './translation';
import { expect, test } from 'vitest';
import { Steps } from '../../../client-extension/features/books/saving/undo-stack';
import { routes } from '../../../shared/contract/routes';
import { startPlugin } from '../../support/plugin';
import { aBook, textsOf } from '../core/builders';

test('a step that can no longer be undone says so once, and then makes way for the one before it', async () => {
  const plugin = await startPlugin();
  const [from, to] = [await aBook(plugin, 'From', ['a', 'b']), await aBook(plugin, 'To', [])];
  const steps = new Steps({ app: { backend: plugin }, outbox: { flush: async () => {} } });
  await steps.take('Deleted', [{ op: 'delete', book: from.uuid, uids: [1] }]);
  await steps.take('Copied', [{ op: 'copy', book: from.uuid, uids: [2], to: to.uuid }]);

  await plugin.call(routes.deleteBook, { params: to });
  await expect(steps.undo()).rejects.toMatchObject({ status: 404 });
  expect(steps.done.value).toHaveLength(2);

  await plugin.call(routes.emptyTrash);
  await expect(steps.undo()).rejects.toThrow('no longer');
  await steps.undo();
  expect(await textsOf(plugin, from)).toEqual(['a', 'b']);
});
