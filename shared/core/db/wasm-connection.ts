import type { Sqlite3Static, Database as WasmDatabase } from '@sqlite.org/sqlite-wasm';
import type { Connection, SqlRow, SqlValue } from './connection';

/** An open database of SQLite's own WebAssembly build, as a `Connection`. */
export function wasmConnection({ capi }: Sqlite3Static, db: WasmDatabase): Connection {
  const all = (sql: string, values: SqlValue[]) =>
    db.selectObjects(sql, values.length > 0 ? values : undefined) as SqlRow[];
  return {
    exec: (sql) => void db.exec(sql),
    run(sql, values) {
      all(sql, values);
      return { changes: db.changes(), lastInsertRowid: Number(capi.sqlite3_last_insert_rowid(db)) };
    },
    all,
    inTransaction: () => !capi.sqlite3_get_autocommit(db),
    close: () => db.close(),
  };
}
