import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';

const FOLDER_PREFIX = 'roleforge-sqlite-';
const COPY_NAME = 'roleforge-sqlite.node';
/** A newer copy may belong to a server that is starting, and has not loaded it yet. */
const LEFTOVER_AFTER_MS = 60_000;

const load = createRequire(import.meta.url);

/** Not recursive, because any user can make a folder of such a name. */
function removeCopies(own: string): void {
  const names = fs.readdirSync(os.tmpdir()).filter((name) => name.startsWith(FOLDER_PREFIX));
  for (const folder of names.map((name) => path.join(os.tmpdir(), name))) {
    try {
      if (folder !== own && Date.now() - fs.lstatSync(folder).mtimeMs < LEFTOVER_AFTER_MS) continue;
      fs.rmSync(path.join(folder, COPY_NAME), { force: true });
      fs.rmdirSync(folder);
    } catch {
      // It is another user's, or Windows has it loaded. A start after its server has stopped removes it.
    }
  }
}

/**
 * Loads a native addon from a copy, because Windows would not let git replace the loaded file when the plugin is
 * updated. The copy's folder is new and private to this user, so nobody else can put a binary there.
 */
export function loadFromCopy(binary: string): unknown {
  try {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), FOLDER_PREFIX));
    try {
      fs.copyFileSync(binary, path.join(folder, COPY_NAME));
      return load(path.join(folder, COPY_NAME));
    } finally {
      removeCopies(folder);
    }
  } catch {
    // A container's temporary folder may be read-only, or mounted with `noexec`.
    return load(binary);
  }
}
