import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { temporaryFolder } from '../../support/plugin';

const systemError = (code) => Object.assign(new Error(`${code}: the test's disk refuses`), { code });

/** Node's own writes fail. SQLite's stop at the page limit that the plugin takes from the free space. */
function simulatedDisk(root) {
  let code: string | undefined;
  const real = { ...fs };
  const faultAt = (target) => (String(target).startsWith(root) ? code : undefined);
  const spy = (name, instead) => {
    const mock = vi.spyOn(fs, name).mockImplementation((target, ...rest) => {
      if (faultAt(target)) instead(target);
      return real[name](target, ...rest);
    });
    onTestFinished(() => mock.mockRestore());
    return mock;
  };
  spy('writeFileSync', (file) => {
    // A full disk usually takes the file, and refuses its content.
    if (code === 'ENOSPC') real.writeFileSync(file, '');
    throw systemError(code);
  });
  for (const name of ['mkdirSync', 'rmSync']) {
    spy(name, (target) => {
      if (code === 'EROFS' && real.existsSync(target) === (name === 'rmSync')) throw systemError(code);
    });
  }
  spy('statfsSync', () => {}).mockImplementation((target) => ({
    ...real.statfsSync(target),
    ...(faultAt(target) === 'ENOSPC' && { bavail: 0 }),
  }));
  const set = (next) => () => {
    code = next;
  };
  return { root, 'disk-full': set('ENOSPC'), 'disk-read-only': set('EROFS'), recover: set(undefined) };
}

function mountedDisk(root) {
  const mount = (...options) => void execFileSync('mount', [...options, root]);
  const filler = path.join(root, 'filler');
  mount('-t', 'tmpfs', '-o', 'size=16m', 'tmpfs');
  onTestFinished(() => void execFileSync('umount', ['--lazy', root]));
  return {
    root,
    'disk-full': () => fs.appendFileSync(filler, Buffer.alloc(fs.statfsSync(root).bavail * fs.statfsSync(root).bsize)),
    'disk-read-only': () => mount('-o', 'remount,ro,bind'),
    recover() {
      mount('-o', 'remount,rw,bind');
      fs.rmSync(filler, { force: true });
    },
  };
}

/** A folder whose disk can be given each fault, by its code. With `REAL_DISK=1` it is a small file system of its own. */
export const aDisk = () => (process.env.REAL_DISK ? mountedDisk : simulatedDisk)(temporaryFolder());
