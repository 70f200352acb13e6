import { range, sumBy } from 'lodash-es';
import { expect, onTestFinished, test, vi } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { seededRandom } from '../../../shared/engine/seeded-random';
import { memoryCache } from '../../support/core/page-device';
import { noise } from '../../support/core/write-ledger';
import { aBook, add, bookNames, edit, refusal, textsOf } from '../core/builders';
import { anAccount } from './account';
import { manifestOn, strayFiles } from './stored-files';

const random = seededRandom(1);
const texts = (count, length = 300) => range(count).map(() => noise(random, length));

test('reading, a backup and a refused write create no file', async () => {
  const account = anAccount();
  const device = await account.device();

  expect(await device.call(routes.library)).toMatchObject({ books: [] });
  await device.call(routes.downloadBackup);
  await device.home.catchUp();
  await expect(add(device, { uuid: crypto.randomUUID() }, { content: '' })).rejects.toMatchObject(refusal(404));

  expect([account.files.size, account.protectedNames.size]).toEqual([0, 0]);
});

test('in a library of 10,000 entries an edit uploads under 50 KB, and a second start downloads only what changed', async () => {
  const account = anAccount();
  const cache = memoryCache();
  const desktop = await account.device({ cache });
  const book = await aBook(desktop, 'Large', texts(10_000));
  const phone = await account.device();
  const whole = await account.trafficOf(phone, () => bookNames(phone));

  // Taking turns is the costliest way, since each edit begins a term.
  for (const [at, content] of texts(30, 600).entries()) {
    const device = at % 2 ? phone : desktop;
    const { uploaded } = await account.trafficOf(device, () => edit(device, book, 1 + at * 331, { content }));
    expect(uploaded).toBeLessThan(50_000);
  }
  const reloaded = await account.device({ cache });
  const second = await account.trafficOf(reloaded, () => bookNames(reloaded));

  expect(whole.downloaded).toBeGreaterThan(1_500_000);
  expect(second.downloaded).toBeLessThan(30_000);
  expect(await textsOf(reloaded, book)).toEqual(await textsOf(phone, book));
});

test('weeks of edits leave few files, all kept from Clean-Up, and little more than the library in them', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const account = anAccount();
  let device = await account.device();
  const book = await aBook(device, 'Harbour', texts(20));
  let most = 0;
  for (const at of range(120)) {
    if (at % 6 === 0) {
      vi.setSystemTime(Date.now() + 25 * 3600_000);
      device = await account.device();
    }
    vi.setSystemTime(Date.now() + 240_000);
    await edit(device, book, 1 + (at % 3), { content: noise(random, 8000) });
    await device.home.settled();
    most = Math.max(most, account.files.size);
    expect([...account.files.keys()].filter((name) => !account.protectedNames.has(name))).toEqual([]);
  }

  expect(most).toBeLessThan(45);
  expect(await strayFiles(account.server)).toEqual([]);
  expect((await manifestOn(account.server)).contents.database.layers.length).toBeLessThanOrEqual(16);
  expect(sumBy([...account.files.values()], 'length')).toBeLessThan(4_000_000);
  expect(await textsOf(await account.device(), book)).toEqual(await textsOf(device, book));
});

test('freeing space gives the files of a deleted book back', async () => {
  const account = anAccount();
  const device = await account.device();
  const { trashId } = await device.call(routes.deleteBook, { params: await aBook(device, 'Large', texts(1000)) });
  await device.call(routes.removeFromTrash, { params: { id: trashId } });

  await device.call(routes.freeSpace, { body: { snapshots: true } });
  await device.home.settled();

  expect(sumBy([...account.files.values()], 'length')).toBeLessThan(20_000);
  expect(await bookNames(await account.device())).toEqual([]);
});

test('a cache that fails or holds the wrong bytes costs only a download', async () => {
  const account = anAccount();
  const book = await aBook(await account.device(), 'Harbour', texts(100));
  const fail = () => Promise.reject(new Error('The quota is used up.'));
  const wrong = { ...memoryCache(), get: async () => new Uint8Array(100) };

  for (const cache of [{ get: fail, set: fail, keepOnly: fail }, wrong]) {
    const device = await account.device({ cache });
    await add(device, book, { content: noise(random, 20_000) });
  }

  expect(await textsOf(await account.device(), book)).toHaveLength(102);
});
