import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { onTestFinished } from 'vitest';
import { temporaryFolder } from '../../support/plugin';
import { pluginClient } from '../../support/plugin-client';
import { execute, PROJECT, scratchFolder } from '../../support/project';

// Outside the project, where no node_modules is within reach.
export const installed = scratchFolder();
const host = path.join(installed, 'host.cjs');

await execute(process.execPath, ['build.mjs', '--out', installed], { cwd: PROJECT });
const entryPoints = [path.join(import.meta.dirname, 'plugin-process.ts')];
await build({ entryPoints, outfile: host, bundle: true, platform: 'node' });

/** The built plugin in a process of its own, until the running test ends. */
export async function startProcess(driver, dataRoot, variables = {}) {
  const env = {
    ROLEFORGE_SQLITE: driver.name === 'node-sqlite3-wasm' ? 'wasm' : '',
    TMPDIR: temporaryFolder(),
    ...variables,
  };
  const bundle = path.join(installed, 'dist/server/plugin.mjs');
  const child = spawn(process.execPath, [host, bundle, dataRoot], {
    cwd: installed,
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const log = [];
  child.stderr.on('data', (text) => log.push(`${text}`));
  // Its workers share its output, so that closes only when they have ended too.
  const closed = once(child, 'close');
  const kill = (signal) => child.kill(signal ?? 'SIGKILL') && closed;
  onTestFinished(() => kill());
  const [port] = await once(child.stdout, 'data');
  const as = (account) => pluginClient(`http://127.0.0.1:${Number(port)}`, account);
  return { ...as(), as, kill, log, pid: child.pid };
}

export function childrenOf(pid) {
  const isChild = (name) => {
    try {
      return fs.readFileSync(`/proc/${name}/status`, 'utf8').includes(`\nPPid:\t${pid}\n`);
    } catch {
      return false;
    }
  };
  return fs.readdirSync('/proc').filter(isChild).map(Number);
}
