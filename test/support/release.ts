import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';

export const FIXTURES = path.resolve(import.meta.dirname, '../fixtures');
const RELEASE = path.join(FIXTURES, 'release-0.1.0');

/** A file that release 0.1.0 made, unpacked if its name ends in `.gz`. */
export function releasedFile(name: string): Buffer {
  const bytes = fs.readFileSync(path.join(RELEASE, name));
  return name.endsWith('.gz') ? gunzipSync(bytes) : bytes;
}

export const releasedJson = (name: string) => JSON.parse(releasedFile(name).toString());

export function releasedJsonLines(name: string) {
  const lines = releasedFile(name).toString().trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

/** Lays out the release's `roleforge/` folder in an account's data folder. */
export function installReleasedLibrary(accountFolder: string): void {
  const folder = path.join(accountFolder, 'roleforge');
  fs.cpSync(path.join(RELEASE, 'files'), path.join(folder, 'files'), { recursive: true });
  fs.writeFileSync(path.join(folder, 'lorebooks.db'), releasedFile('lorebooks.db.gz'));
}
