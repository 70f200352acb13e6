import fs from 'node:fs';
import type { Database as WasmDatabase } from '@sqlite.org/sqlite-wasm';
import { noop } from 'lodash-es';
import { leaveWalMode } from '../../shared/core/db/file-header';
import { wasmConnection } from '../../shared/core/db/wasm-connection';
import type { Driver } from './driver';

const COPY = '/library.db';

export interface MemoryDriver extends Pick<Driver, 'connect'> {
  /** The connected database, as the bytes of a file that needs no write-ahead log. */
  serialize(): Uint8Array;
}

/**
 * Opens a copy of a database and its write-ahead log in memory, and writes nothing to disk. Neither of the plugin's two
 * drivers can do that: one makes a shared-memory file and the other a lock folder, even to read.
 * Each call starts its own WebAssembly instance, for one connection, because only a dropped instance frees its memory.
 */
export async function memoryDriver(): Promise<MemoryDriver> {
  const sqlite = await (await import('@sqlite.org/sqlite-wasm')).default();
  // It would print each refused write, which is thrown as well.
  sqlite.config.warn = noop;
  let db: WasmDatabase;
  return {
    connect(file) {
      for (const suffix of ['', '-wal']) {
        if (!fs.statSync(file + suffix, { throwIfNoEntry: false })?.size) continue;
        // The library takes a plain `Uint8Array`, and no `Buffer`.
        const { buffer, byteOffset, length } = fs.readFileSync(file + suffix);
        sqlite.capi.sqlite3_js_posix_create_file(COPY + suffix, new Uint8Array(buffer, byteOffset, length));
      }
      db = new sqlite.oo1.DB(COPY, 'c');
      // This build has no shared memory, and without that WAL works only under an exclusive lock.
      db.exec('PRAGMA locking_mode = EXCLUSIVE');
      return wasmConnection(sqlite, db);
    },
    serialize: () => leaveWalMode(sqlite.capi.sqlite3_js_db_export(db)),
  };
}
