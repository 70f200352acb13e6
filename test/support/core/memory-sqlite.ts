import type { Driver } from '../../../server-plugin/drivers/driver';
import type { Connection } from '../../../shared/core/db/connection';
import { wasmConnection } from '../../../shared/core/db/wasm-connection';

export interface MemoryConnection extends Connection {
  /** The database as the bytes of an SQLite file. */
  serialize(): Uint8Array;
}

/** A SQLite library that opens databases in memory: a new one, or one from a file's bytes. */
export interface MemorySqlite {
  readonly name: string;
  connect(file?: Uint8Array): MemoryConnection;
}

/** One of the plugin's drivers. node-sqlite3-wasm cannot serialize a database, so these have no snapshots. */
export function driverInMemory(driver: Driver): MemorySqlite {
  const unsupported = () => {
    throw new Error('Snapshots in memory need `startCore({ sqlite: await browserSqlite() })`.');
  };
  return {
    name: driver.name,
    connect: (file) => (file ? unsupported() : { ...driver.connect(':memory:'), serialize: unsupported }),
  };
}

/** SQLite's own WebAssembly build, which is made for browsers. */
export async function browserSqlite(): Promise<MemorySqlite> {
  const sqlite = await (await import('@sqlite.org/sqlite-wasm')).default();
  const { oo1, capi, wasm } = sqlite;
  return {
    name: 'sqlite-wasm',
    connect(file) {
      const db = new oo1.DB(':memory:');
      if (file) {
        const flags = capi.SQLITE_DESERIALIZE_FREEONCLOSE | capi.SQLITE_DESERIALIZE_RESIZEABLE;
        db.checkRc(
          capi.sqlite3_deserialize(db, 'main', wasm.allocFromTypedArray(file), file.length, file.length, flags),
        );
      }
      return { ...wasmConnection(sqlite, db), serialize: () => capi.sqlite3_js_db_export(db) };
    },
  };
}
