import { expect, onTestFinished, test, vi } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { seededRandom } from '../../../shared/engine/seeded-random';
import { noise } from '../../support/core/write-ledger';
import { aBook, add, bookNames, textsOf } from '../core/builders';
import { anAccount } from './account';
import { manifestNameOf, manifestOn, strayFiles } from './stored-files';

const random = seededRandom(1);

test.each([
  ['missing', (files, name) => files.delete(name)],
  ['damaged', (files, name) => files.set(name, new Uint8Array(40))],
])('the page that wrote a manifest which is now %s stores it again', async (_, spoil) => {
  const account = anAccount();
  const device = await account.device();
  const book = await aBook(device, 'Harbour', ['First']);
  await add(device, book, { content: 'In no snapshot' });
  await device.home.settled();

  spoil(account.files, manifestNameOf(account));
  await device.home.catchUp();

  expect(await textsOf(await account.device(), book)).toEqual(['First', 'In no snapshot']);
});

test("a page does not put its older manifest in the place of another device's lost one", async () => {
  const account = anAccount();
  const [desktop, phone] = [await account.device(), await account.device()];
  for (const device of [desktop, phone]) {
    await aBook(device);
    await device.home.settled();
  }

  account.files.delete(manifestNameOf(account));
  await desktop.home.catchUp();

  await expect(bookNames(desktop)).rejects.toMatchObject({ code: 'database-damaged' });
});

test('a browser with a cached copy stores the library again once another has found a file damaged', async () => {
  const account = anAccount();
  const desktop = await account.device();
  const book = await aBook(desktop, 'Harbour', [noise(random, 30_000)]);
  await desktop.home.settled();
  const [{ name }] = (await manifestOn(account.server)).contents.database.layers[0].files;
  account.files.set(name, account.files.get(name).toReversed());
  const phone = await account.device();
  await expect(bookNames(phone)).rejects.toMatchObject({ code: 'database-damaged' });

  await desktop.home.catchUp();
  await desktop.home.settled();

  expect(await textsOf(phone, book)).toEqual(await textsOf(desktop, book));
  expect(await strayFiles(account.server)).toEqual([]);
});

test('a snapshot that the disk has no room for is not uploaded after every edit, and files do not pile up', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const account = anAccount();
  const book = await aBook(await account.device(), 'Harbour', [noise(random, 200_000)]);
  const refuse = vi.fn(() => new Response(null, { status: 500 }));
  const device = await account.device({ intercept: (_, { body }) => (body?.length > 100_000 ? refuse() : undefined) });
  await add(device, book, { content: 'Before' });
  await device.home.settled();
  vi.setSystemTime(Date.now() + 11 * 60_000);

  for (const content of ['One', 'Two', 'Three']) {
    await add(device, book, { content });
    await device.home.settled();
  }

  expect([refuse.mock.calls.length, await strayFiles(account.server)]).toEqual([1, []]);
});

test.each([
  ['restoreSnapshot', 'before-restore'],
  ['takeSnapshot', 'manual'],
])('%s runs once when it is sent again, wherever its first tab was closed', async (name, reason) => {
  const account = anAccount();
  const first = await account.device();
  await aBook(first);
  await first.home.settled();
  const [params] = (await first.call(routes.storageState)).snapshots;
  const request = { params, query: { requestId: 'once' } };
  const before = new Map(account.files);
  // Each state of the files is one at which the tab may have been closed.
  const states = [];
  function intercept(path) {
    if (path.endsWith('/upload')) states.push(new Map(account.files));
  }
  const closing = await account.device({ intercept });
  await closing.call(routes[name], request);
  await closing.home.settled();

  for (const state of [before, ...states, new Map(account.files)]) {
    const { files, device } = anAccount();
    for (const file of state) files.set(...file);
    const next = await device();
    await next.call(routes[name], request);
    const { snapshots } = await next.call(routes.storageState);
    expect(snapshots.filter((snapshot) => snapshot.reason === reason)).toHaveLength(1);
  }
});
