// Installs the dependencies when they are missing or are not those of the lock file. Uses nothing but Node.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const root = path.resolve(import.meta.dirname, '..');

function packagesIn(lockFile) {
  const file = path.join(root, lockFile);
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')).packages : {};
}

const installed = packagesIn('node_modules/.package-lock.json');
const isStale = Object.entries(packagesIn('package-lock.json')).some(([folder, { version, optional }]) => {
  const mayBeAbsent = folder === '' || optional;
  return installed[folder] ? installed[folder].version !== version : !mayBeAbsent;
});

if (isStale) {
  console.log('Installing dependencies, SillyTavern among them…');
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error', {
    cwd: root,
    stdio: 'inherit',
  });
}
