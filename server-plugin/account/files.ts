import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { Refusal } from '../../shared/errors/refusal';
import { writeDurably } from '../db/durable-file';
import { isUploadName } from '../db/paths';
import type { Storage } from '../db/storage';

/**
 * Uploads that lie beside the database. A file never changes, belongs to a world and goes when that world does.
 * It is part of every backup, and stays on disk for as long as a snapshot still needs it.
 */
export class Files {
  readonly #storage: Storage;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  /** Returns the name to keep. Call it in the transaction that stores that name. */
  save(worldId: number, bytes: Uint8Array): string {
    const name = randomUUID();
    this.#storage.db.run('INSERT INTO Files (name, worldId) VALUES (?, ?)', name, worldId);
    writeDurably(this.pathOf(name), bytes);
    return name;
  }

  read(name: string): Uint8Array {
    if (isUploadName(name) && fs.existsSync(this.pathOf(name))) return fs.readFileSync(this.pathOf(name));
    throw new Refusal('not-found', 'The file is missing from the server.');
  }

  remove(name: string): void {
    this.#storage.db.run('DELETE FROM Files WHERE name = ?', name);
    this.sweep();
  }

  /** Once the running transaction has committed, deletes what neither the database nor a snapshot names. */
  sweep(): void {
    this.#storage.db.afterCommit(() => this.#storage.sweepFiles());
  }

  pathOf(name: string): string {
    return path.join(this.#storage.paths.files, name);
  }
}
