import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { version } from '../../../package.json';
import { routes } from '../../../shared/contract/routes';
import { temporaryFolder } from '../../support/plugin';
import { aBook, add, DRIVERS, textsOf } from '../core/builders';
import { childrenOf, installed, startProcess } from './built-plugin';

/** The files that a process has open or mapped, which are those that Windows would not let anyone replace or delete. */
function filesHeldBy(pid) {
  const listing = spawnSync('ls', ['-l', `/proc/${pid}/fd`], { encoding: 'utf8' }).stdout;
  return `${listing}${fs.readFileSync(`/proc/${pid}/maps`, 'utf8')}`.match(/ \/.*/g).map((file) => file.trim());
}

describe.each(DRIVERS)('the built plugin on $name', (driver) => {
  test('runs with nothing installed beside it', async () => {
    const plugin = await startProcess(driver, temporaryFolder());
    expect(await plugin.call(routes.health)).toEqual({ version, driver: driver.name });
    expect(await textsOf(plugin, await aBook(plugin, 'Harbour', ['Ferry']))).toEqual(['Ferry']);
  });

  test("holds no file of its clone, nor of an idle account's folder, and leaves no copy of its binary", async () => {
    const [dataRoot, temporary] = [temporaryFolder(), temporaryFolder()];
    const leftover = path.join(temporary, 'roleforge-sqlite-earlier');
    const isNative = driver.name === 'better-sqlite3';
    if (isNative) {
      fs.mkdirSync(leftover);
      fs.writeFileSync(path.join(leftover, 'roleforge-sqlite.node'), '');
      fs.utimesSync(leftover, 0, 0);
    }
    const plugin = await startProcess(driver, dataRoot, { TMPDIR: temporary });
    const heldIn = (folder) =>
      [plugin.pid, ...childrenOf(plugin.pid)].flatMap(filesHeldBy).filter((file) => file.startsWith(folder));
    const book = await aBook(plugin, 'Harbour', ['Ferry']);
    expect(heldIn(dataRoot)).not.toEqual([]);
    expect(heldIn(installed)).toEqual([]);
    expect(heldIn(temporary).length > 0).toBe(isNative);
    expect(fs.readdirSync(temporary)).toEqual([]);
    await expect.poll(() => heldIn(dataRoot), { interval: 250 }).toEqual([]);
    expect(await textsOf(plugin, book)).toEqual(['Ferry']);
  });

  test('keeps its driver where no copy of the binary can be made', async () => {
    const plugin = await startProcess(driver, temporaryFolder(), { TMPDIR: path.join(temporaryFolder(), 'missing') });
    expect(await plugin.call(routes.health)).toMatchObject({ driver: driver.name });
  });

  test('turns a second server away while the first uses the library', async () => {
    const dataRoot = temporaryFolder();
    const [first, second] = [await startProcess(driver, dataRoot), await startProcess(driver, dataRoot)];
    await aBook(first);
    await expect(aBook(second)).rejects.toMatchObject({ code: 'database-locked' });
  });

  test('loses no acknowledged write and keeps no half of a batch, however often it is killed', async () => {
    const dataRoot = temporaryFolder();
    let plugin = await startProcess(driver, dataRoot);
    const [singles, batches] = [await aBook(plugin, 'Singles'), await aBook(plugin, 'Batches')];
    const acknowledged = { singles: [], batches: 0 };
    const operations = Array(50).fill({ op: 'add', book: batches.uuid, entry: { content: 'lore '.repeat(200) } });
    const writers = [
      async () => acknowledged.singles.push((await add(plugin, singles, { content: crypto.randomUUID() })).content),
      () => plugin.call(routes.batch, { body: { operations } }).then(() => acknowledged.batches++),
    ];
    async function untilKilled(write) {
      for (;;) await write();
    }

    for (const lifetimeMs of [5, 40, 75, 110, 145]) {
      await Promise.all(writers.map((write) => write()));
      const writing = Promise.allSettled(writers.map(untilKilled));
      await pause(lifetimeMs);
      await plugin.kill();
      await writing;
      plugin = await startProcess(driver, dataRoot);
      expect(await textsOf(plugin, singles)).toEqual(expect.arrayContaining(acknowledged.singles));
      const storedBatches = (await textsOf(plugin, batches)).length / operations.length;
      expect(storedBatches).toBeGreaterThanOrEqual(acknowledged.batches);
      expect(storedBatches % 1).toBe(0);
    }
  });
});
