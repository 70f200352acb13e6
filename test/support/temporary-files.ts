import fs from 'node:fs';

const MEMORY = '/dev/shm';

/**
 * Puts the temporary files of this process and its children in memory, on a Linux that has room there and can run
 * programs from it. The tests make hundreds of databases, and flushing them to a disk takes most of their time.
 */
export function keepTemporaryFilesInMemory(): void {
  if (process.platform !== 'linux' || process.env.TMPDIR) return;
  const mount = fs
    .readFileSync('/proc/mounts', 'utf8')
    .split('\n')
    .findLast((line) => line.includes(` ${MEMORY} `));
  if (!mount || mount.includes('noexec')) return;
  const { bavail, bsize } = fs.statfsSync(MEMORY);
  if (bavail * bsize > 2 ** 31) process.env.TMPDIR = MEMORY;
}
