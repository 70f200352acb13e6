import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { packTar } from 'modern-tar';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { packBackup } from '../../../shared/core/backup/backup-file';
import { Database } from '../../../shared/core/db/database';
import { MIGRATIONS } from '../../../shared/core/db/migrate';
import { createWorld } from '../../../shared/core/worlds/worlds';
import { startPlugin, temporaryFolder } from '../../support/plugin';
import { execute } from '../../support/project';
import { aBook, aCampaign, add, bookNames, DRIVERS, edit, jsonFile, refusal, remove, textsOf } from '../core/builders';
import { openAccount } from './open-account';

const backupOf = async (plugin) => (await plugin.call(routes.downloadBackup)).bytes;
const restore = (plugin, body) => plugin.call(routes.restoreBackup, { body });
const restoreSnapshot = (plugin, snapshot) => plugin.call(routes.restoreSnapshot, { params: snapshot });
const archiveOf = async (name, bytes) =>
  gzipSync(await packTar([{ header: { name, size: bytes.length }, body: bytes }]));

describe.each(DRIVERS)('$name', (driver) => {
  const start = (dataRoot) => startPlugin({ driver, dataRoot });

  describe('a backup', () => {
    test('restores everything on an empty install, uploads included', async () => {
      const plugin = await start();
      const upload = randomBytes(300_001);
      const account = openAccount(plugin.folder, driver);
      const name = account.uploads.save(createWorld(account, 'Archive').id, upload);
      account.close();
      const { campaign } = await aCampaign(plugin);
      const book = await aBook(plugin, 'Harbour', ['Ferry', 'Tolls']);
      await plugin.call(routes.assignToCampaign, { params: campaign, body: { add: [book.uuid] } });
      await edit(plugin, book, 1, { content: 'Barge' });
      await remove(plugin, book, 2);
      const everything = async (from) => [
        await from.call(routes.listCampaigns),
        await textsOf(from, book),
        await from.call(routes.listTrash),
        await from.call(routes.entryHistory, { params: { uuid: book.uuid, uid: 1 } }),
      ];

      const fresh = await startPlugin({ driver: DRIVERS.at(-1) });
      const { received } = await fresh.listen();
      expect(await restore(fresh, await backupOf(plugin))).toMatchObject({ books: 1, worlds: 2, campaigns: 1 });
      expect(await everything(fresh)).toEqual(await everything(plugin));
      expect(fs.readFileSync(path.join(fresh.folder, 'files', name)).equals(upload)).toBe(true);
      await expect.poll(() => received).toEqual([{ name: 'library.restored', data: {} }]);
    });

    test('restores an upload that is larger than the padding allowed', async () => {
      const plugin = await start();
      const account = openAccount(plugin.folder, driver);
      const name = account.uploads.save(createWorld(account, 'Vael').id, new Uint8Array(20_000_000));
      account.close();
      const fresh = await start();
      await restore(fresh, await backupOf(plugin));
      expect(fs.statSync(path.join(fresh.folder, 'files', name)).size).toBe(20_000_000);
    });

    test('opens no file if its download is cancelled before the first read', async () => {
      const account = openAccount(temporaryFolder(), driver);
      const stream = vi.fn(() => new Blob(['x']).stream());
      vi.spyOn(account.ports.snapshots, 'open').mockResolvedValue({ database: { size: 1, stream }, uploads: [] });
      await (await packBackup(account, account.ports.snapshots.take('manual'))).cancel();
      account.close();
      expect(stream).not.toHaveBeenCalled();
    });

    test('opens with tar', async () => {
      const cwd = temporaryFolder();
      fs.writeFileSync(path.join(cwd, 'backup'), await backupOf(await start()));
      await execute('tar', ['-xzf', 'backup'], { cwd });
      expect(fs.readFileSync(path.join(cwd, 'lorebooks.db'), 'latin1')).toMatch(/^SQLite format 3/);
    });

    test('can itself be undone, and neither it nor that gives an id out twice', async () => {
      const plugin = await start();
      const book = await aBook(plugin, 'Harbour', ['Ferry']);
      const backup = await backupOf(plugin);
      const [later, { revision }] = [await aCampaign(plugin), await add(plugin, book, { content: 'Tolls' })];

      const { previous } = await restore(plugin, backup);
      const changes = await plugin.call(routes.bookChanges, { params: book, query: { since: revision } });
      expect(changes).toMatchObject({ put: [{ content: 'Ferry' }], order: [1] });
      expect((await aCampaign(plugin)).campaign.id).toBe(later.campaign.id + 1);
      expect((await add(plugin, book, { content: 'Tides' })).uid).toBe(3);

      await restoreSnapshot(plugin, previous);
      expect(await textsOf(plugin, book)).toEqual(['Ferry', 'Tolls']);
      expect((await add(plugin, book, { content: 'Fog' })).uid).toBe(4);
    });

    test.each([
      ['an upload outside its folder', "INSERT INTO Files VALUES ('../../../other/notes.txt', 1)"],
      ["a fragment's original outside its folder", "UPDATE Fragments SET file = '../../../other/notes.txt'"],
      [
        'a trigger of its own',
        'DROP TRIGGER FragmentLeavesSearch; CREATE TRIGGER FragmentLeavesSearch AFTER DELETE ON Worlds BEGIN SELECT 1; END',
      ],
    ])('that has been edited to hold %s is refused', async (_, sql) => {
      const plugin = await start();
      const world = await plugin.call(routes.createWorld, { body: { name: 'Vael' } });
      await plugin.call(routes.uploadFragment, { params: world, query: {}, body: Buffer.from('The ferry sails.') });
      const { id } = await plugin.call(routes.takeSnapshot);
      const file = path.join(plugin.folder, 'snapshots', `${id}.db`);
      const db = new Database(driver.connect(file));
      db.exec(sql);
      db.close();
      const edited = await archiveOf('lorebooks.db', fs.readFileSync(file));
      await expect(restore(plugin, edited)).rejects.toMatchObject(refusal(422, "not RoleForge's"));
    });

    test("leaves out another account's file, even if the library names it", async () => {
      const plugin = await start();
      fs.mkdirSync(path.join(plugin.dataRoot, 'other'));
      fs.writeFileSync(path.join(plugin.dataRoot, 'other', 'notes.txt'), 'Not for sharing.');
      const account = openAccount(plugin.folder, driver);
      const name = '../../../other/notes.txt';
      account.db.run('INSERT INTO Files VALUES (?, ?)', name, createWorld(account, 'Vael').id);
      account.close();
      expect(gunzipSync(await backupOf(plugin)).includes('Not for sharing.')).toBe(false);
      await expect(account.uploads.read(name)).rejects.toThrow('missing from the server');
    });

    test('that is not sound is refused with the cause, and nothing changes', async () => {
      const plugin = await start();
      await aBook(plugin);
      const backup = await backupOf(plugin);
      const databaseWith = (sql) => {
        const file = path.join(temporaryFolder(), 'other.db');
        const db = new Database(driver.connect(file));
        db.exec(sql);
        db.close();
        return archiveOf('lorebooks.db', fs.readFileSync(file));
      };
      for (const [file, words] of [
        [new Uint8Array(), 'empty'],
        [backup.slice(0, -5), 'cut off'],
        [backup.with(-6, backup.at(-6) ^ 1), 'checksum'],
        [gzipSync(gunzipSync(backup).subarray(0, 9000)), 'not a RoleForge backup'],
        [Buffer.concat([backup, gzipSync(Buffer.alloc(20_000_000))]), 'not a RoleForge backup'],
        [jsonFile({ entries: {} }), 'not a RoleForge backup'],
        [new Uint8Array(20_000_000).fill(7), 'not a RoleForge backup'],
        [await archiveOf('../lorebooks.db', randomBytes(10)), 'not a RoleForge backup'],
        [await archiveOf('lorebooks.db', randomBytes(5000)), 'damaged'],
        [
          await databaseWith(`CREATE TABLE Recipes (id); PRAGMA user_version = ${MIGRATIONS.length}`),
          "not RoleForge's",
        ],
        [await databaseWith('CREATE TABLE Worlds (id)'), "not RoleForge's"],
        [await databaseWith('PRAGMA user_version = 99'), 'newer RoleForge'],
      ]) {
        await expect(restore(plugin, file), words).rejects.toMatchObject(refusal(422, words));
      }
      expect(await bookNames(plugin)).toEqual(['Harbour']);
      const reasons = (await plugin.call(routes.storageState)).snapshots.map(({ reason }) => reason);
      expect(reasons).not.toContain('before-restore');
      expect(fs.readdirSync(path.join(plugin.folder, 'scratch'))).toEqual([]);
    });
  });

  describe('a damaged database', () => {
    beforeEach(() => vi.spyOn(console, 'error').mockImplementation(() => {}));
    afterEach(() => vi.restoreAllMocks());

    const DAMAGE = {
      overwritten: () => randomBytes(9000),
      'cut short': (bytes) => bytes.subarray(0, bytes.length / 2),
      'torn in the middle': (bytes) => bytes.fill(0xff, 8192, 40_000),
      emptied: () => Buffer.alloc(0),
    };

    async function damaged(spoil) {
      const first = await start();
      const book = await aBook(first, 'Harbour', ['Ferry']);
      first.stop();
      const file = path.join(first.folder, 'lorebooks.db');
      const bytes = spoil(fs.readFileSync(file));
      fs.writeFileSync(file, bytes);
      return { plugin: await start(first.dataRoot), book, bytes };
    }

    test.each(Object.keys(DAMAGE))(
      '%s is set aside as it is, and the newest snapshot brings the library back',
      async (how) => {
        const { plugin, book, bytes } = await damaged(DAMAGE[how]);
        await expect(bookNames(plugin)).rejects.toMatchObject(refusal(409, 'set aside', { code: 'database-damaged' }));
        const [aside] = fs.readdirSync(path.join(plugin.folder, 'damaged'));
        expect(fs.readFileSync(path.join(plugin.folder, 'damaged', aside, 'lorebooks.db')).equals(bytes)).toBe(true);
        const { fault, snapshots } = await plugin.call(routes.storageState);
        expect(fault.code).toBe('database-damaged');
        expect(await restoreSnapshot(plugin, snapshots[0])).toMatchObject({ books: 1, previous: null });
        expect(await textsOf(plugin, book)).toEqual(['Ferry']);
      },
    );

    test('is not replaced by a restart, only by the choice to start empty', async () => {
      const { plugin: first } = await damaged(DAMAGE.overwritten);
      await first.call(routes.storageState);
      first.stop();
      const plugin = await start(first.dataRoot);
      await expect(aBook(plugin)).rejects.toMatchObject({ code: 'database-damaged' });
      await plugin.call(routes.startEmpty);
      expect((await aCampaign(plugin)).campaign.id).toBeGreaterThan(1000);
      const [aside] = fs.readdirSync(path.join(plugin.folder, 'damaged'));
      const kept = fs.readdirSync(path.join(plugin.folder, 'damaged', aside)).sort();
      expect(kept).toEqual([expect.stringMatching(/automatic\.db$/), 'lorebooks.db']);
      await expect(plugin.call(routes.startEmpty)).rejects.toMatchObject(refusal(409, 'not damaged'));
    });

    test('is noticed while it is open, too', async () => {
      const first = await start();
      const book = await aBook(first, 'Large', Array(220).fill('lore '.repeat(20_000)));
      first.stop();
      const plugin = await start(first.dataRoot);
      await bookNames(plugin);
      // More than SQLite's cache holds, so that some of it is read from the file again.
      fs.writeFileSync(path.join(plugin.folder, 'lorebooks.db'), Buffer.alloc(22_000_000, 0xff), { flag: 'r+' });
      await expect(textsOf(plugin, book)).rejects.toMatchObject({ code: 'database-damaged' });
      expect(fs.readdirSync(path.join(plugin.folder, 'damaged'))).toHaveLength(1);
    });
  });
});
