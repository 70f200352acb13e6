import fs from 'node:fs';
import type { Database as Sqlite, Statement } from 'node-sqlite3-wasm';
import type { Connection, SqlRow } from '../../shared/core/db/connection';
import { StatementCache } from '../../shared/core/db/statement-cache';
import type { Driver } from './driver';

function finalize(statement: Statement): void {
  try {
    statement.finalize();
  } catch {
    // `finalize` repeats the error of the statement's last run, which has been thrown once already.
  }
}

function connect(db: Sqlite): Connection {
  // This build has no shared memory, and without that WAL works only under an exclusive lock.
  db.exec('PRAGMA locking_mode = EXCLUSIVE');
  const statements = new StatementCache((sql) => db.prepare(sql), finalize);

  function using<Result>(sql: string, use: (statement: Statement) => Result): Result {
    try {
      return use(statements.get(sql));
    } catch (error) {
      // node-sqlite3-wasm cannot run a statement again once it has failed.
      statements.clear();
      throw error;
    }
  }

  return {
    exec: (sql) => db.exec(sql),
    run(sql, values) {
      const { changes, lastInsertRowid } = using(sql, (statement) => statement.run(values));
      return { changes, lastInsertRowid: Number(lastInsertRowid) };
    },
    all: (sql, values) => using(sql, (statement) => statement.all(values) as SqlRow[]),
    inTransaction: () => db.inTransaction,
    close() {
      statements.clear();
      db.close();
    },
  };
}

/** node-sqlite3-wasm, which runs anywhere. It is compiled only when asked for. */
export async function wasmDriver(): Promise<Driver> {
  const { Database } = (await import('node-sqlite3-wasm')).default;
  return {
    name: 'node-sqlite3-wasm',
    connect(file) {
      // node-sqlite3-wasm locks with a folder, which a crash leaves behind.
      fs.rmSync(`${file}.lock`, { recursive: true, force: true });
      return connect(new Database(file));
    },
  };
}
