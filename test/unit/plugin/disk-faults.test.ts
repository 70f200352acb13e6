import fs from 'node:fs';
import path from 'node:path';
import { strToU8 } from 'fflate';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { writeDurably } from '../../../server-plugin/storage/durable-file';
import { routes } from '../../../shared/contract/routes';
import { startPlugin, temporaryFolder } from '../../support/plugin';
import { installReleasedLibrary } from '../../support/release';
import { aBook, bookNames, DRIVERS, refusal, textsOf } from '../core/builders';
import { aFragmentWorld } from '../core/fragments/fragment-world';
import { aDisk } from './test-disk';

const FAULTS = [
  ['disk-full', 'disk is full'],
  ['disk-read-only', 'read-only'],
];
const LONG_TEXT = 'The ferry sails at dusk. '.repeat(20_000);

const filesUnder = (root) => fs.readdirSync(root, { recursive: true }).sort();
const leftovers = (root) => filesUnder(root).filter((name) => /\.part|scratch./.test(name));

async function restoredElsewhere(plugin) {
  const other = await startPlugin();
  await other.call(routes.restoreBackup, { body: (await plugin.call(routes.downloadBackup)).bytes });
  return other;
}

describe.each(DRIVERS)('$name', (driver) => {
  test.each(FAULTS)('started on a %s disk, a released library is read and saved elsewhere', async (code, words) => {
    const disk = aDisk();
    installReleasedLibrary(path.join(disk.root, 'default-user'));
    disk[code]();
    const before = filesUnder(disk.root);
    const plugin = await startPlugin({ driver, dataRoot: disk.root });

    const { books, worlds } = await plugin.call(routes.library);
    expect([books.length, worlds.length]).toEqual([4, 2]);
    const params = books.find(({ name }) => name === 'Canon');
    expect((await plugin.call(routes.exportBook, { params })).bytes.length).toBeGreaterThan(1000);
    expect(await plugin.call(routes.storageState)).toMatchObject({ fault: null, diskFault: { code } });
    const other = await restoredElsewhere(plugin);
    expect(await textsOf(other, params)).toEqual(await textsOf(plugin, params));
    expect(fs.readdirSync(path.join(other.folder, 'files'))).toHaveLength(2);

    const writes = [
      [routes.createWorld, { body: { name: 'Vael' } }],
      [routes.deleteWorld, { params: worlds[0] }],
      [routes.uploadFragment, { params: worlds[0], query: { filename: 'a.txt' }, body: strToU8('A letter.') }],
      [routes.takeSnapshot],
      [routes.restoreBackup, { body: (await other.call(routes.downloadBackup)).bytes }],
      [routes.freeSpace],
    ];
    for (const [route, input] of writes) {
      await expect(plugin.call(route, input), route.path).rejects.toMatchObject(refusal(507, words, { code }));
    }
    expect(filesUnder(disk.root)).toEqual(before);

    disk.recover();
    await aBook(plugin, 'Afterwards');
    expect(await bookNames(plugin)).toHaveLength(5);
    expect(await plugin.call(routes.storageState)).toMatchObject({
      diskFault: null,
      snapshots: expect.arrayContaining([expect.objectContaining({ reason: 'before-migration' })]),
    });
  });

  test('when the disk fills under an open library, nothing is left behind and a backup has the last write', async () => {
    const disk = aDisk();
    const library = await aFragmentWorld(await startPlugin({ driver, dataRoot: disk.root }));
    await aBook(library, 'Harbour', ['Ferry']);
    disk['disk-full']();

    const full = refusal(507, 'disk is full', { code: 'disk-full' });
    await expect(aBook(library, 'Long', [LONG_TEXT])).rejects.toMatchObject(full);
    await expect(library.upload(strToU8('A letter.'))).rejects.toMatchObject(full);
    await expect(library.call(routes.takeSnapshot)).rejects.toMatchObject(full);

    expect(await bookNames(await restoredElsewhere(library))).toEqual(['Harbour']);
    expect(await library.call(routes.listFragments, library.world)).toEqual([]);
    expect(leftovers(disk.root)).toEqual([]);
    disk.recover();
    await aBook(library, 'Long', [LONG_TEXT]);
  });

  test.each(FAULTS)('on a %s disk, the writes that a crash left in the log are read', async (code) => {
    const crashed = await startPlugin({ driver });
    await aBook(crashed, 'Harbour');
    const disk = aDisk();
    const folder = path.join(disk.root, 'default-user/roleforge');
    fs.mkdirSync(folder, { recursive: true });
    for (const name of ['lorebooks.db', 'lorebooks.db-wal'])
      fs.copyFileSync(path.join(crashed.folder, name), path.join(folder, name));
    expect(fs.statSync(path.join(folder, 'lorebooks.db-wal')).size).toBeGreaterThan(0);
    disk[code]();

    const plugin = await startPlugin({ driver, dataRoot: disk.root });
    expect([await bookNames(plugin), await bookNames(await restoredElsewhere(plugin))]).toEqual([
      ['Harbour'],
      ['Harbour'],
    ]);
  });
});

test('a damaged library on a read-only disk is reported as both, and never read as empty', async () => {
  const disk = aDisk();
  installReleasedLibrary(path.join(disk.root, 'default-user'));
  fs.writeFileSync(path.join(disk.root, 'default-user/roleforge/lorebooks.db'), 'Not a database. '.repeat(100));
  disk['disk-read-only']();
  const plugin = await startPlugin({ dataRoot: disk.root });
  await expect(bookNames(plugin)).rejects.toMatchObject(refusal(409, 'read-only', { code: 'database-damaged' }));
});

test('a file that the disk takes only half of is deleted', () => {
  const folder = temporaryFolder();
  const { writeFileSync } = fs;
  const write = vi.spyOn(fs, 'writeFileSync').mockImplementationOnce((file) => {
    writeFileSync(file, 'Half');
    throw new Error('EDQUOT');
  });
  onTestFinished(() => write.mockRestore());
  expect(() => writeDurably(path.join(folder, 'upload'), 'Half and half')).toThrow('EDQUOT');
  expect(fs.readdirSync(folder)).toEqual([]);
});
