import fs from 'node:fs';
import path from 'node:path';
import { sum } from 'lodash-es';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { bytesIn } from '../../../server-plugin/storage/disk-room';
import { RELEASE_AFTER_MS } from '../../../server-plugin/storage/storage';
import { routes } from '../../../shared/contract/routes';
import { listBooks } from '../../../shared/core/books/book-rows';
import { createBook } from '../../../shared/core/books/books';
import { emptyTrash } from '../../../shared/core/trash/trash';
import { trashBook } from '../../../shared/core/trash/trashed-books';
import { startPlugin, temporaryFolder } from '../../support/plugin';
import { installReleasedLibrary } from '../../support/release';
import { aBook, DRIVERS, edit, refusal, textsOf } from '../core/builders';
import { openAccount } from './open-account';

const MB = 2 ** 20;
const texts = Array.from({ length: 100 }, (_, n) => `${n} `.padEnd(10_000, 'tide '));

describe.each(DRIVERS)('$name', (driver) => {
  test('a released database gives back what was deleted once it is idle, and still gets its snapshot', () => {
    vi.useFakeTimers();
    const root = temporaryFolder();
    installReleasedLibrary(root);
    const account = openAccount(path.join(root, 'roleforge'), driver);
    onTestFinished(() => {
      account.close();
      vi.useRealTimers();
    });
    const { paths, snapshots } = account.storage;
    const { uuid } = createBook(account, { name: 'Large', entries: texts.map((content) => ({ content })) });
    vi.advanceTimersByTime(RELEASE_AFTER_MS);
    expect(bytesIn(paths.database)).toBeGreaterThan(MB);

    trashBook(account, uuid);
    emptyTrash(account);
    vi.advanceTimersByTime(RELEASE_AFTER_MS);

    expect(bytesIn(paths.database)).toBeLessThan(MB / 3);
    expect(fs.readdirSync(paths.scratch)).toEqual([]);
    account.close();
    expect(snapshots.list()[0].reason).toBe('automatic');
    expect(listBooks(account.db)).toHaveLength(4);
  });

  test('the usage adds up to the folder, and freeing space deletes only what was chosen', async () => {
    const plugin = await startPlugin({ driver });
    const book = await aBook(plugin, 'Harbour', texts);
    const operations = texts.map((text, n) => ({
      op: 'update',
      book: book.uuid,
      uid: n + 1,
      fields: { content: `${text}!` },
    }));
    const { stepId } = await plugin.call(routes.batch, { body: { operations } });
    await plugin.call(routes.deleteBook, { params: await aBook(plugin, 'Reef', texts) });
    for (let count = 0; count < 2; count++) await plugin.call(routes.takeSnapshot);

    const before = await plugin.call(routes.spaceUsage);
    expect(before.total / bytesIn(plugin.folder)).toBeCloseTo(1, 1);
    expect(sum(Object.values(before.parts)) / before.total).toBeCloseTo(1, 1);
    const { history, undo, trash } = before.parts;
    expect([history, undo, trash].map((bytes) => Math.round(bytes / MB))).toEqual([1, 2, 1]);

    const after = await plugin.call(routes.freeSpace, { body: { undo: true, snapshots: true } });
    expect(after.parts).toMatchObject({ history, undo: 0, trash, unused: 0 });
    expect(bytesIn(plugin.folder)).toBeLessThan(8 * MB);
    expect(after.freed).toBeGreaterThan(8 * MB);
    expect((await plugin.call(routes.storageState)).snapshots).toMatchObject([{ reason: 'automatic' }]);
    await expect(plugin.call(routes.undoStep, { params: { id: stepId } })).rejects.toMatchObject({
      code: 'step-expired',
    });
    await edit(plugin, book, 1, { content: 'Ferry' });
    expect((await textsOf(plugin, book)).slice(0, 2)).toEqual(['Ferry', `${texts[1]}!`]);
  });
});

test('no snapshot is deleted while the library is damaged', async () => {
  const first = await startPlugin();
  const params = await first.call(routes.takeSnapshot);
  const dataRoot = temporaryFolder();
  fs.cpSync(path.join(first.folder, 'snapshots'), path.join(dataRoot, 'default-user/roleforge/snapshots'), {
    recursive: true,
  });
  const { call } = await startPlugin({ dataRoot });
  await expect(call(routes.deleteSnapshot, { params })).rejects.toMatchObject(refusal(409, 'missing'));
  await expect(call(routes.freeSpace, { body: { snapshots: true } })).rejects.toMatchObject(refusal(409, 'missing'));
  expect((await call(routes.storageState)).snapshots).toEqual([params]);
});
