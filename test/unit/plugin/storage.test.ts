import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { QUIET_MS } from '../../../server-plugin/storage/idle-maintenance';
import { RELEASE_AFTER_MS } from '../../../server-plugin/storage/storage';
import { SNAPSHOT_EVERY_MS } from '../../../shared/core/backup/snapshot-times';
import { Database } from '../../../shared/core/db/database';
import { faultOf } from '../../../shared/core/db/faults';
import { MIGRATIONS, migrate, versionOf } from '../../../shared/core/db/migrate';
import { emptyTrash } from '../../../shared/core/trash/trash';
import { trashWorld } from '../../../shared/core/trash/trashed-worlds';
import { createWorld, listWorlds } from '../../../shared/core/worlds/worlds';
import { temporaryFolder } from '../../support/plugin';
import { DRIVERS } from '../core/builders';
import { openAccount } from './open-account';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

describe.each(DRIVERS)('$name', (driver) => {
  function anAccount(folder = temporaryFolder(), using = driver) {
    const account = openAccount(folder, using);
    onTestFinished(() => account.close());
    return Object.assign(account, { folder, paths: account.storage.paths });
  }
  const worldNames = (account) => listWorlds(account.db).map(({ name }) => name);
  const reasons = (account) => account.storage.snapshots.list().map(({ reason }) => reason);
  function byHand(file, change) {
    const db = new Database(driver.connect(file));
    const result = change(db);
    db.close();
    return result;
  }

  test.each(DRIVERS)('its library opens under $name', (other) => {
    const first = anAccount();
    createWorld(first, 'Salt\0mere');
    first.close();
    expect(worldNames(anAccount(first.folder, other))).toEqual(['Salt\0mere']);
  });

  test('an older database is brought up to date, after a snapshot of it as it was', () => {
    const account = anAccount();
    byHand(account.paths.database, (db) => {
      migrate(db, {}, MIGRATIONS.slice(0, 1));
      db.run("INSERT INTO Worlds (name) VALUES ('Saltmere')");
    });
    expect([worldNames(account), versionOf(account.db)]).toEqual([['Saltmere'], MIGRATIONS.length]);
    const { snapshots } = account.storage;
    expect(reasons(account)).toEqual(['before-migration']);
    expect(byHand(snapshots.databaseOf(snapshots.list()[0]), versionOf)).toBe(1);
  });

  test('a database from a newer release is refused, and not a byte of it changes', () => {
    const account = anAccount();
    byHand(account.paths.database, (db) => db.exec('CREATE TABLE Future (id); PRAGMA user_version = 99'));
    const before = fs.readFileSync(account.paths.database);
    expect(faultOf(() => account.db)).toMatchObject({ code: 'database-newer', message: expect.stringContaining('99') });
    account.close();
    expect(fs.readdirSync(account.folder)).toEqual(['lorebooks.db']);
    expect(fs.readFileSync(account.paths.database).equals(before)).toBe(true);
  });

  test('once writes go quiet, the main file alone holds everything', () => {
    const account = anAccount();
    createWorld(account, 'Saltmere');
    const logSize = () => fs.statSync(`${account.paths.database}-wal`).size;
    expect(logSize()).toBeGreaterThan(0);
    vi.advanceTimersByTime(3 * QUIET_MS);
    expect(logSize()).toBe(0);
    const copy = anAccount();
    fs.copyFileSync(account.paths.database, copy.paths.database);
    expect(worldNames(copy)).toEqual(['Saltmere']);
  });

  test('snapshots follow writes at intervals, and reading causes none', () => {
    const account = anAccount();
    const countAfter = (milliseconds) => vi.advanceTimersByTime(milliseconds) && reasons(account).length;
    createWorld(account, 'One');
    expect(countAfter(3 * QUIET_MS)).toBe(1);
    createWorld(account, 'Two');
    expect(countAfter(3 * QUIET_MS)).toBe(1);
    expect(countAfter(SNAPSHOT_EVERY_MS)).toBe(2);
    worldNames(account);
    expect(countAfter(2 * SNAPSHOT_EVERY_MS)).toBe(2);
  });

  test("a world's files go when it leaves the trash, but not while a snapshot needs them", () => {
    const account = anAccount();
    const [early, late] = [createWorld(account, 'Early'), createWorld(account, 'Late')];
    const inSnapshot = account.uploads.save(early.id, Uint8Array.of(1));
    account.storage.snapshots.take(account.db, 'manual');
    account.uploads.save(late.id, Uint8Array.of(2));
    for (const { id } of [early, late]) trashWorld(account, id);
    expect(fs.readdirSync(account.paths.files)).toHaveLength(2);
    emptyTrash(account);
    expect(fs.readdirSync(account.paths.files)).toEqual([inSnapshot]);
    for (let count = 0; count < 3; count++) account.storage.snapshots.take(account.db, 'manual');
    account.uploads.sweep();
    expect(fs.readdirSync(account.paths.files)).toEqual([]);
  });

  describe('an idle library', () => {
    const idle = () => vi.advanceTimersByTime(RELEASE_AFTER_MS);
    const isLocked = (account) => fs.existsSync(account.paths.owner);

    /** An account whose first snapshot is taken, and whose second is ten minutes away. */
    function withPendingSnapshot() {
      const account = anAccount(path.join(temporaryFolder(), 'roleforge'));
      for (const name of ['One', 'Two']) {
        createWorld(account, name);
        idle();
      }
      expect([reasons(account), isLocked(account)]).toEqual([['automatic'], false]);
      return account;
    }
    function worldsInNewestSnapshot({ storage: { snapshots } }) {
      return byHand(snapshots.databaseOf(snapshots.list()[0]), (db) => listWorlds(db).length);
    }

    test('is closed and unlocked, but not while it is used, and opens again with everything in it', () => {
      const account = anAccount();
      createWorld(account, 'Saltmere');
      for (let reads = 0; reads < 3; reads++) {
        vi.advanceTimersByTime(RELEASE_AFTER_MS - 1);
        expect(isLocked(account)).toBe(true);
        worldNames(account);
      }
      idle();
      // SQLite deletes its log, and the WebAssembly driver its lock folder, only when the file is closed.
      expect(fs.readdirSync(account.folder).sort()).toEqual(['lorebooks.db', 'snapshots']);
      expect(worldNames(account)).toEqual(['Saltmere']);
    });

    test.each([
      ['when it is due', () => vi.advanceTimersByTime(SNAPSHOT_EVERY_MS + RELEASE_AFTER_MS)],
      ['at shutdown', (account) => account.close()],
    ])('still gets its pending snapshot %s', (_, wait) => {
      const account = withPendingSnapshot();
      wait(account);
      expect([reasons(account).length, worldsInNewestSnapshot(account), isLocked(account)]).toEqual([2, 2, false]);
    });

    test('is not brought back by a pending snapshot once its account is deleted', () => {
      const account = withPendingSnapshot();
      fs.rmSync(account.folder, { recursive: true });
      vi.advanceTimersByTime(SNAPSHOT_EVERY_MS);
      account.close();
      expect(fs.existsSync(account.folder)).toBe(false);
    });

    test('is checked again only if something else has written to it', () => {
      const account = withPendingSnapshot();
      const all = vi.spyOn(Database.prototype, 'all');
      onTestFinished(() => all.mockRestore());
      const checks = () => all.mock.calls.filter(([sql]) => sql.includes('quick_check')).length;
      expect([worldNames(account).length, checks()]).toEqual([2, 0]);
      idle();
      byHand(account.paths.database, (db) => db.run("INSERT INTO Worlds (name) VALUES ('Three')"));
      expect([worldNames(account).length, checks()]).toEqual([3, 1]);
    });

    test('keeps its lock and its half-unpacked restore while a request is running', async () => {
      const account = withPendingSnapshot();
      await account.storage.keepOpenDuring(async () => {
        worldNames(account);
        account.ports.snapshots.stage();
        vi.advanceTimersByTime(5 * RELEASE_AFTER_MS);
        expect(isLocked(account)).toBe(true);
        worldNames(account);
        expect(fs.readdirSync(account.paths.scratch)).toHaveLength(1);
      });
      idle();
      expect(isLocked(account)).toBe(false);
    });
  });

  describe('the owner lock', () => {
    function leftBy(owner, ageMs = 0) {
      const account = anAccount();
      fs.writeFileSync(account.paths.owner, JSON.stringify({ host: os.hostname(), token: 'theirs', ...owner }));
      fs.utimesSync(account.paths.owner, new Date(), new Date(Date.now() - ageMs));
      fs.mkdirSync(`${account.paths.database}.lock`);
      return faultOf(() => account.db)?.code;
    }

    test('keeps a second user out until the first has closed', () => {
      const first = anAccount();
      createWorld(first, 'Saltmere');
      const second = anAccount(first.folder);
      expect(faultOf(() => second.db)?.code).toBe('database-locked');
      first.close();
      expect(worldNames(second)).toEqual(['Saltmere']);
    });

    test('holds while its process runs, or while another machine keeps it fresh', () => {
      expect(leftBy({ pid: process.ppid })).toBe('database-locked');
      expect(leftBy({ pid: process.pid, host: 'elsewhere' })).toBe('database-locked');
    });

    test('is taken from a dead process, from an earlier one with our id, and from one long silent', () => {
      expect(leftBy({ pid: spawnSync(process.execPath, ['--version']).pid })).toBeUndefined();
      expect(leftBy({ pid: process.pid })).toBeUndefined();
      expect(leftBy({ pid: process.ppid }, 60_000)).toBeUndefined();
    });

    test('is taken from an earlier worker of our server, whose id a restarted container has given out again', () => {
      expect(leftBy({ pid: process.ppid, server: process.ppid })).toBeUndefined();
      expect(leftBy({ pid: process.ppid, server: process.ppid + 1 })).toBe('database-locked');
    });
  });

  test('after SillyTavern resets the account, writes go to a new database and not to the deleted one', () => {
    const account = anAccount(path.join(temporaryFolder(), 'roleforge'));
    createWorld(account, 'Before');
    fs.rmSync(account.folder, { recursive: true });
    account.storage.releaseIfLost();
    createWorld(account, 'After');
    account.close();
    expect(worldNames(anAccount(account.folder))).toEqual(['After']);
  });
});
