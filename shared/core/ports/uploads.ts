import { msg } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import type { Database } from '../db/database';
import { readBytes } from './bytes';
import type { CorePorts, StreamedFile } from './ports';

/** Whether RoleForge could have given an upload this name. Any other name might lead out of the account's folder. */
export const isUploadName = (name: unknown): boolean => typeof name === 'string' && /^[0-9a-f-]{36}$/.test(name);

export const uploadNamesIn = (db: Database): string[] => db.column<string>('SELECT name FROM Files');

/**
 * Keeps the `Files` table and the file store in step. An upload belongs to a world and is deleted with it.
 * It is part of every backup, and stays in the store for as long as a snapshot needs it.
 */
export class Uploads {
  readonly #ports: CorePorts;

  constructor(ports: CorePorts) {
    this.#ports = ports;
  }

  /** Returns the new file's name. Call it in the transaction that stores that name. */
  save(worldId: number, bytes: Uint8Array): string {
    const name = this.#ports.newUuid();
    this.#ports.database.open().run('INSERT INTO Files (name, worldId) VALUES (?, ?)', name, worldId);
    this.#ports.files.write(name, bytes);
    return name;
  }

  /** `undefined` if the file is missing. */
  async open(name: string): Promise<StreamedFile | undefined> {
    return isUploadName(name) ? this.#ports.files.open(name) : undefined;
  }

  async read(name: string): Promise<Uint8Array> {
    const file = await this.open(name);
    if (!file) throw new Refusal('not-found', msg`The file is missing from the server.`);
    return readBytes(file.stream());
  }

  /** Once the running transaction has committed, deletes the files that nothing names. */
  sweep(): void {
    this.#ports.database.open().afterCommit(() => this.#ports.files.sweep());
  }
}
