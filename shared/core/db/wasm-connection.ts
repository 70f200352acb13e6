import type { PreparedStatement, Sqlite3Static, Database as WasmDatabase } from '@sqlite.org/sqlite-wasm';
import type { Connection, SqlRow, SqlValue } from './connection';
import { StatementCache } from './statement-cache';

const decoder = new TextDecoder();

/** Reads through the bare exports. The library's own getters check and convert so much that they are several times slower. */
function columnValue({ capi, wasm }: Sqlite3Static, statement: number, column: number): SqlValue {
  const { exports } = wasm;
  const type = exports.sqlite3_column_type(statement, column);
  if (type === capi.SQLITE_NULL) return null;
  if (type !== capi.SQLITE_TEXT && type !== capi.SQLITE_BLOB) return exports.sqlite3_column_double(statement, column);
  const start = exports.sqlite3_column_blob(statement, column) >>> 0;
  const end = start + exports.sqlite3_column_bytes(statement, column);
  const bytes = wasm.heap8u().subarray(start, end);
  return type === capi.SQLITE_TEXT ? decoder.decode(bytes) : bytes.slice();
}

function readRows(sqlite: Sqlite3Static, statement: PreparedStatement): SqlRow[] {
  const rows: SqlRow[] = [];
  let names: string[] | undefined;
  while (statement.step()) {
    names ??= statement.getColumnNames();
    const row: SqlRow = {};
    for (const [column, name] of names.entries()) row[name] = columnValue(sqlite, statement.pointer as number, column);
    rows.push(row);
  }
  return rows;
}

/** A connection over SQLite's own WebAssembly build. */
export function wasmConnection(sqlite: Sqlite3Static, db: WasmDatabase): Connection {
  const statements = new StatementCache(
    (sql) => db.prepare(sql),
    (statement) => statement.finalize(),
  );

  function all(sql: string, values: SqlValue[]): SqlRow[] {
    const statement = statements.get(sql);
    try {
      if (values.length > 0) statement.bind(values);
      const rows = readRows(sqlite, statement);
      statement.reset(true);
      return rows;
    } catch (error) {
      // Resetting a statement that failed would throw its error a second time.
      statements.clear();
      throw error;
    }
  }

  return {
    exec: (sql) => void db.exec(sql),
    run(sql, values) {
      all(sql, values);
      return { changes: db.changes(), lastInsertRowid: Number(sqlite.capi.sqlite3_last_insert_rowid(db)) };
    },
    all,
    inTransaction: () => !sqlite.capi.sqlite3_get_autocommit(db),
    close() {
      statements.clear();
      db.close();
    },
  };
}
