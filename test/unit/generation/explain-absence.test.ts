import { expect, test, vi } from 'vitest';
import { explainAbsence } from '../../../client-extension/features/record/advice/explain-absence';
import { readRecord } from '../../../shared/record/record';
import { FakeHost } from './fake-host';

vi.mock('../../../client-extension/host/lore/world-info-modules', () => ({
  loadWorldInfoModules: async () => {},
  worldInfoModules: () => FakeHost.modules,
}));
vi.mock('../../../client-extension/host/translate', () => ({ t: String.raw }));

test('in a group, an entry is evaluated again for the member who wrote the reply', async () => {
  const characterFilter = { names: ['Odo'], tags: [], isExclude: false };
  const host = Object.assign(new FakeHost([{ key: ['ferry'], characterFilter }]), { tagMap: {} }).start();
  await host.say('The ferry.');
  await host.say('Hello.');
  const reply = Object.assign(host.chat.at(-1), { original_avatar: 'Odo.png' });
  const books = await host.generation.activeBooks();
  const context = { record: readRecord(reply), messages: host.chat, replyAt: 4, books };

  const { obstacles } = await explainAbsence(books[0].book.get(0), context, host.generation);

  expect(obstacles[0].why).toContain('last appeared 3 messages ago');
});
