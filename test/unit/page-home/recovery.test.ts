import { gunzipSync, gzipSync } from 'node:zlib';
import { range } from 'lodash-es';
import { packTar } from 'modern-tar';
import { expect, onTestFinished, test, vi } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { MIGRATIONS } from '../../../shared/core/db/migrate';
import { seededRandom } from '../../../shared/engine/seeded-random';
import { memoryCache } from '../../support/core/page-device';
import { noise } from '../../support/core/write-ledger';
import { startPlugin } from '../../support/plugin';
import { releasedFile } from '../../support/release';
import { aBook, add, bookNames, refusal, textsOf } from '../core/builders';
import { aFragmentWorld } from '../core/fragments/fragment-world';
import { anAccount } from './account';
import { manifestNameOf, manifestOn } from './stored-files';

const random = seededRandom(1);
const DAMAGED = { status: 409, code: 'database-damaged' };

/** A base, a manual snapshot, a later layer and a tail, written over several terms. */
async function aUsedAccount(options = {}) {
  const account = anAccount();
  const book = await aBook(await account.device(), 'Harbour', [noise(random, 30_000)]);
  await (await account.device()).call(routes.takeSnapshot);
  const device = await account.device(options);
  await add(device, book, { content: noise(random, 30_000) });
  await add(device, book, { content: 'Last' });
  await device.home.settled();
  return { ...account, book, texts: await textsOf(device, book) };
}

const baseOf = async ({ server }) => (await manifestOn(server)).contents.database.layers[0].files[0].name;
const flipBit = (bytes) => bytes.map((byte, at) => (at === bytes.length >> 1 ? byte ^ 1 : byte));

test.each([
  ['missing', () => undefined],
  ['empty', () => new Uint8Array()],
  ['cut off', (bytes) => bytes.slice(0, -9)],
  ['wrong by one bit', flipBit],
  ['some other gzip file', () => gzipSync('{}')],
])('whichever file is %s, the library opens whole, or offers a snapshot that restores it', async (_, spoil) => {
  const account = await aUsedAccount();
  const intact = new Map(account.files);
  let recoveries = 0;
  for (const [name, bytes] of intact) {
    account.files.clear();
    for (const [other, file] of new Map(intact).set(name, spoil(bytes))) if (file) account.files.set(other, file);
    const device = await account.device();
    const { fault, snapshots } = await device.call(routes.storageState);
    if (fault) {
      recoveries++;
      await expect(bookNames(device)).rejects.toMatchObject(DAMAGED);
      await expect(aBook(device)).rejects.toMatchObject(DAMAGED);
      await device.call(routes.restoreSnapshot, { params: snapshots[0] });
    }
    await add(device, account.book, { content: 'After' });
    await device.home.settled();
    const kept = fault ? account.texts.slice(0, 1) : account.texts;
    expect(await textsOf(await account.device(), account.book), name).toEqual([...kept, 'After']);
  }
  // The manifest and both layers.
  expect(recoveries).toBeGreaterThanOrEqual(3);
});

test('a library whose files are all gone waits for the user to start an empty one', async () => {
  const account = await aUsedAccount();
  account.files.clear();
  const device = await account.device();

  expect(await device.call(routes.storageState)).toMatchObject({ fault: { code: DAMAGED.code }, snapshots: [] });
  expect(account.files.size).toBe(0);
  await device.call(routes.startEmpty);
  expect(await bookNames(await account.device())).toEqual([]);
});

test.each([baseOf, manifestNameOf])('damaged files stay on the server after a new start (%#)', async (fileOf) => {
  const account = await aUsedAccount();
  const names = [await fileOf(account), await baseOf(account)];
  account.files.set(names[0], flipBit(account.files.get(names[0])));

  await (await account.device()).call(routes.startEmpty);
  const later = await account.device();
  await aBook(later);
  await later.home.settled();

  expect(names.filter((name) => !account.files.has(name))).toEqual([]);
});

test('a missing file is named, and the library opens once it is put back', async () => {
  const account = await aUsedAccount();
  const base = await baseOf(account);
  const bytes = account.files.get(base);
  account.files.delete(base);
  const device = await account.device();

  await expect(bookNames(device)).rejects.toMatchObject(refusal(409, `user/files/${base} is missing`));
  await expect(bookNames(device)).rejects.toMatchObject(refusal(409, 'open RoleForge there first'));
  account.files.set(base, bytes);
  expect(await bookNames(device)).toEqual(['Harbour']);
});

test('a browser that still has a missing file in its cache stores the library again', async () => {
  const cache = memoryCache();
  const account = await aUsedAccount({ cache });
  account.files.delete(await baseOf(account));

  const device = await account.device({ cache });
  await bookNames(device);
  await device.home.settled();

  expect(await textsOf(await account.device(), account.book)).toEqual(account.texts);
});

test('a library that is in use gets a snapshot that outlives damage to its base', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const account = anAccount();
  const device = await account.device();
  const book = await aBook(device, 'Harbour', [noise(random, 30_000)]);
  await device.home.settled();
  vi.setSystemTime(Date.now() + 11 * 60_000);
  await add(device, book, { content: 'Later' });
  await device.home.settled();

  account.files.delete(await baseOf(account));
  const other = await account.device();
  await other.call(routes.restoreSnapshot, { params: (await other.call(routes.storageState)).snapshots[0] });

  expect(await textsOf(other, book)).toEqual(await textsOf(device, book));
});

test('files of a newer format are left as they are', async () => {
  const account = await aUsedAccount();
  const name = manifestNameOf(account);
  const text = gunzipSync(account.files.get(name)).toString('latin1');
  account.files.set(name, gzipSync(Buffer.from(text.replace('"format":1', '"format":2'), 'latin1')));
  const before = new Map(account.files);
  const device = await account.device();

  const newer = refusal(409, 'Update the extension', { code: 'database-newer' });
  await expect(aBook(device)).rejects.toMatchObject(newer);
  await expect(device.call(routes.startEmpty)).rejects.toMatchObject(newer);
  expect(account.files).toEqual(before);
});

test('a new migration is stored with the first write, after a snapshot, and an older release then stops', async () => {
  const account = await aUsedAccount();
  const before = new Map(account.files);
  const released = MIGRATIONS.length;
  onTestFinished(() => void MIGRATIONS.splice(released));
  MIGRATIONS.push((db) => db.exec("UPDATE Lorebooks SET name = 'Migrated'"));

  const device = await account.device();
  expect([await bookNames(device), account.files]).toEqual([['Migrated'], before]);
  await add(device, account.book, { content: 'After' });
  await device.home.settled();
  MIGRATIONS.splice(released);

  expect((await device.call(routes.storageState)).snapshots[0].reason).toBe('before-migration');
  await expect(bookNames(await account.device())).rejects.toMatchObject({ code: 'database-newer' });
});

test("a backup from either home restores in the other, with a fragment's original of several parts", async () => {
  const account = anAccount();
  const page = await aFragmentWorld(await account.device());
  const original = Buffer.from(`The bells are silver.${' '.repeat(5 * 2 ** 20)}`);
  const fragment = await page.open(await page.upload(original));
  const plugin = await startPlugin();

  await plugin.call(routes.restoreBackup, { body: (await page.call(routes.downloadBackup)).bytes });
  await aBook(plugin, 'From the plugin');
  const elsewhere = anAccount();
  await (await elsewhere.device()).call(routes.restoreBackup, {
    body: (await plugin.call(routes.downloadBackup)).bytes,
  });

  const device = await elsewhere.device();
  const query = { campaignId: page.campaignId };
  const { bytes } = await device.call(routes.downloadOriginal, { params: fragment, query });
  expect([await bookNames(device), original.equals(bytes)]).toEqual([['From the plugin'], true]);
});

test("the first release's database restores in the page, and a broken backup changes nothing", async () => {
  const account = anAccount();
  const device = await account.device();
  const database = releasedFile('lorebooks.db.gz');
  const backupOf = async (body) =>
    gzipSync(await packTar([{ header: { name: 'lorebooks.db', size: body.length }, body }]));
  const backup = await backupOf(database);
  const restore = (body) => device.call(routes.restoreBackup, { body });

  await expect(restore(Buffer.from('Not a backup.'))).rejects.toMatchObject(refusal(422, 'not a RoleForge backup'));
  await expect(restore(backup.subarray(0, 2000))).rejects.toMatchObject(refusal(422, 'cut off'));
  await expect(restore(backup.map((byte, at) => (at === backup.length - 6 ? ~byte : byte)))).rejects.toMatchObject(
    refusal(422, 'checksum'),
  );
  await expect(restore(await backupOf(Buffer.from(range(5000))))).rejects.toMatchObject(refusal(422, 'damaged'));
  expect(account.files.size).toBe(0);

  const { books } = await restore(backup);
  expect(books).toBeGreaterThan(0);
  expect(await bookNames(await account.device())).toHaveLength(books);
});
