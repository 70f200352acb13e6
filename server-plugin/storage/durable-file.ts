import fs from 'node:fs';
import path from 'node:path';

function flush(target: string, mode: 'r' | 'r+'): void {
  const descriptor = fs.openSync(target, mode);
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Flushes and renames a finished file, so that after a crash or a power cut it exists whole or not at all. */
export function moveDurably(from: string, to: string): void {
  fs.mkdirSync(path.dirname(to), { recursive: true });
  flush(from, 'r+');
  fs.renameSync(from, to);
  try {
    flush(path.dirname(to), 'r');
  } catch {
    // Windows and some mounted drives cannot flush a folder.
  }
}

export function writeDurably(file: string, content: Uint8Array | string): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  try {
    fs.writeFileSync(`${file}.part`, content);
    moveDurably(`${file}.part`, file);
  } catch (error) {
    if (fs.existsSync(`${file}.part`)) fs.rmSync(`${file}.part`);
    throw error;
  }
}

/** The names in a folder that may not exist yet. */
export function namesIn(folder: string): string[] {
  return fs.existsSync(folder) ? fs.readdirSync(folder) : [];
}
