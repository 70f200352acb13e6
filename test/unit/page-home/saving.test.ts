import { expect, onTestFinished, test, vi } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { seededRandom } from '../../../shared/engine/seeded-random';
import { LIMITS } from '../../../shared/errors/limits';
import { msg } from '../../../shared/errors/message';
import { noise } from '../../support/core/write-ledger';
import { aBook, aCampaign, add, bookNames, edit, entriesOf, refusal, textsOf } from '../core/builders';
import { anAccount } from './account';

const backoff = { minTimeout: 1, maxTimeout: 5 };
const isUpload = (path) => path.endsWith('/upload');
const answering = (status) => new Response(null, { status });

test('while uploads fail, a write is reported and unanswered, and reads show only what is stored', async () => {
  const account = anAccount();
  let isDown = false;
  const intercept = (path) => (isDown && isUpload(path) ? Promise.reject(new TypeError('Failed to fetch')) : undefined);
  const device = await account.device({ intercept, backoff });
  const book = await aBook(device, 'Harbour', ['Old']);
  await device.home.settled();
  device.seen.events.length = 0;

  isDown = true;
  const answered = vi.fn();
  const saving = edit(device, book, 1, { content: 'New' }).then(answered);
  await expect.poll(() => device.seen.states.filter(({ kind }) => kind === 'retrying').length).toBeGreaterThan(2);
  await device.home.catchUp();
  expect(device.seen.states.at(-1)).toEqual({
    kind: 'retrying',
    message: msg`${msg`SillyTavern did not answer.`} Check that it is running.`,
  });
  expect([await textsOf(device, book), device.seen.events, answered.mock.calls]).toEqual([['Old'], [], []]);
  expect((await device.call(routes.downloadBackup)).bytes.length).toBeGreaterThan(0);

  isDown = false;
  await saving;
  expect([device.seen.states.at(-1), device.seen.events]).toEqual([{ kind: 'saved' }, ['lorebook.entryUpdated']]);
  expect(await textsOf(await account.device(), book)).toEqual(['New']);
});

test.each([
  [403, 503, 'Reload the page'],
  [413, 413, 'proxy'],
  [500, 503, 'disk may be full'],
])('uploads that keep getting HTTP %i end in a refusal that names the cause', async (sent, status, words) => {
  const account = anAccount();
  const book = await aBook(await account.device(), 'Harbour', ['Old']);
  const device = await account.device({ intercept: (path) => (isUpload(path) ? answering(sent) : undefined) });

  await expect(edit(device, book, 1, { content: 'New' })).rejects.toMatchObject(refusal(status, words));
  expect(await textsOf(device, book)).toEqual(['Old']);
});

test('an upload that was given up, and arrives after later writes, takes none of them back', async () => {
  const account = anAccount();
  const late = [];
  let holdsNext = false;
  function intercept(path, init) {
    if (!holdsNext || !isUpload(path)) return undefined;
    holdsNext = false;
    late.push(() => account.server.respond(path, init));
    return answering(504);
  }
  const device = await account.device({ intercept });
  const book = await aBook(device);
  await device.home.settled();

  holdsNext = true;
  await add(device, book, { content: 'First' });
  await add(device, book, { content: 'Second' });
  await device.home.settled();
  late[0]();

  expect(await textsOf(await account.device(), book)).toEqual(['First', 'Second']);
});

test('a server that does not answer at the start is an outage, and never an empty library', async () => {
  const account = anAccount();
  await aBook(await account.device());
  let isDown = true;
  const device = await account.device({ intercept: () => (isDown ? answering(502) : undefined) });

  await expect(bookNames(device)).rejects.toMatchObject({ code: 'unreachable' });
  isDown = false;
  expect(await bookNames(device)).toEqual(['Harbour']);
});

test("a device sees another's work once it has caught up, and is told of a restore", async () => {
  const account = anAccount();
  const [desktop, phone] = [await account.device(), await account.device()];
  expect(await bookNames(phone)).toEqual([]);
  await aBook(desktop);
  const snapshot = await desktop.call(routes.takeSnapshot);
  await desktop.home.settled();

  await phone.home.catchUp();
  await phone.home.catchUp();
  expect([await bookNames(phone), phone.seen.catchUps, phone.seen.events]).toEqual([['Harbour'], 1, []]);

  await desktop.call(routes.restoreSnapshot, { params: snapshot });
  await phone.home.catchUp();
  expect(phone.seen.events).toEqual(['library.restored']);
});

test('of two devices that edit one entry at the same moment, one is stored and the other is refused', async () => {
  const account = anAccount();
  const devices = [await account.device({ backoff }), await account.device({ backoff })];
  const book = await aBook(devices[0], 'Harbour', ['Old']);
  const [{ revision }] = await entriesOf(devices[1], book);

  const outcomes = await Promise.allSettled(
    devices.map((device, at) => edit(device, book, 1, { content: `By ${at}`, baseRevision: revision })),
  );

  const winner = outcomes.findIndex(({ status }) => status === 'fulfilled');
  expect(outcomes[1 - winner]).toMatchObject({ status: 'rejected', reason: refusal(409) });
  expect(await textsOf(await account.device(), book)).toEqual([`By ${winner}`]);
});

test('an import that the disk has no room for leaves none of its files behind', async () => {
  const account = anAccount();
  await aBook(await account.device());
  let largeFiles = 0;
  const isRefused = (path, { body }) => isUpload(path) && body.length > 20_000 && ++largeFiles > 1;
  const device = await account.device({
    intercept: (...request) => (isRefused(...request) ? answering(413) : undefined),
  });

  await expect(aBook(device, 'Large', [noise(seededRandom(1), 30_000).repeat(200)])).rejects.toMatchObject(
    refusal(413),
  );

  expect(largeFiles).toBe(2);
  expect([...account.files.values()].filter(({ length }) => length > 15_000)).toEqual([]);
});

test('a writer does not write over another library that has taken its place and reached the same term', async () => {
  const [account, other] = [anAccount(), anAccount()];
  const [device, stranger] = [await account.device(), await other.device()];
  await Promise.all([aBook(device, 'Harbour'), aBook(stranger, 'Reef')]);
  await Promise.all([device.home.settled(), stranger.home.settled()]);
  for (const [name, bytes] of other.files) account.files.set(name, bytes);

  await aBook(device, 'Later');

  expect((await bookNames(await account.device())).sort()).toEqual(['Later', 'Reef']);
  expect(device.seen.events).toContain('library.restored');
});

test('past the limit a write or a restore is refused with the name of the plugin, and deleting still works', async () => {
  const account = anAccount();
  const device = await account.device();
  const book = await aBook(device, 'Harbour', ['tide '.repeat(100_000)]);
  const { world } = await aCampaign(device);
  const backup = await device.call(routes.downloadBackup);
  const { pageLibraryBytes } = LIMITS;
  onTestFinished(() => void Object.assign(LIMITS, { pageLibraryBytes }));
  const tooLarge = refusal(413, 'Install the plugin', { code: 'library-full' });

  Object.assign(LIMITS, { pageLibraryBytes: 2 ** 20 });
  await expect(add(device, book, { content: 'fog '.repeat(200_000) })).rejects.toMatchObject(tooLarge);
  const original = { params: world, query: { filename: 'a.txt' }, body: Buffer.from(`Fog.${' '.repeat(2 ** 20)}`) };
  await expect(device.call(routes.uploadFragment, original)).rejects.toMatchObject(tooLarge);
  Object.assign(LIMITS, { pageLibraryBytes: 2 ** 18 });
  await expect(device.call(routes.restoreBackup, { body: backup.bytes })).rejects.toMatchObject(tooLarge);
  await device.call(routes.deleteEntry, { params: { uuid: book.uuid, uid: 1 } });

  expect(pageLibraryBytes).toBe(128 * 2 ** 20);
  expect(await textsOf(await account.device(), book)).toEqual([]);
});
