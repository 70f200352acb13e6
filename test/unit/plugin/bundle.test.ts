import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { build } from 'esbuild';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { version } from '../../../package.json';
import { routes } from '../../../shared/contract/routes';
import { temporaryFolder } from '../../support/plugin';
import { pluginClient } from '../../support/plugin-client';
import { execute, PROJECT, scratchFolder } from '../../support/project';
import { aBook, add, DRIVERS, textsOf } from '../core/builders';

// Outside the project, where no node_modules is within reach.
const installed = scratchFolder();
const host = path.join(installed, 'host.cjs');

beforeAll(async () => {
  await execute(process.execPath, ['build.mjs', '--out', installed], { cwd: PROJECT });
  const entryPoints = [path.join(import.meta.dirname, 'plugin-process.ts')];
  await build({ entryPoints, outfile: host, bundle: true, platform: 'node' });
});

async function startProcess(driver, dataRoot) {
  const env = { ROLEFORGE_SQLITE: driver.name === 'node-sqlite3-wasm' ? 'wasm' : '' };
  const bundle = path.join(installed, 'dist/server/plugin.mjs');
  const child = spawn(process.execPath, [host, bundle, dataRoot], {
    cwd: installed,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const kill = () => child.kill('SIGKILL') && exited;
  onTestFinished(kill);
  const [port] = await once(child.stdout, 'data');
  return { ...pluginClient(`http://127.0.0.1:${Number(port)}`), kill };
}

describe.each(DRIVERS)('the built plugin on $name', (driver) => {
  test('runs with nothing installed beside it', async () => {
    const plugin = await startProcess(driver, temporaryFolder());
    expect(await plugin.call(routes.health)).toEqual({ version, driver: driver.name });
    expect(await textsOf(plugin, await aBook(plugin, 'Harbour', ['Ferry']))).toEqual(['Ferry']);
  });

  test('turns a second server away while the first runs', async () => {
    const dataRoot = temporaryFolder();
    await aBook(await startProcess(driver, dataRoot));
    await expect(aBook(await startProcess(driver, dataRoot))).rejects.toMatchObject({ code: 'database-locked' });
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
