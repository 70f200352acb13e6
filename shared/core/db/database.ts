import type { Log } from '../../errors/log';
import type { Connection, RunResult, SqlRow, SqlValue } from './connection';
import { fromStoredText, toStoredText } from './stored-text';

/** A value for a `?`. A boolean is stored as 1 or 0. */
export type Bound = SqlValue | boolean;

function toStored(value: Bound): SqlValue {
  if (typeof value === 'string') return toStoredText(value);
  return typeof value === 'boolean' ? Number(value) : value;
}

function fromStored(row: SqlRow): SqlRow {
  for (const column in row) {
    const value = row[column];
    if (typeof value === 'string') row[column] = fromStoredText(value);
  }
  return row;
}

/** An open database that behaves the same on every SQLite library. Any string comes back exactly as it went in. */
export class Database {
  readonly #connection: Connection;
  readonly #log: Log;
  #afterCommit: (() => void)[] = [];
  #depth = 0;

  constructor(connection: Connection, log: Log) {
    this.#log = log;
    this.#connection = connection;
  }

  /** Runs several statements, with no bound values. */
  exec(sql: string): void {
    this.#connection.exec(sql);
  }

  /** Runs a statement that returns no rows. */
  run(sql: string, ...values: Bound[]): RunResult {
    return this.#connection.run(sql, values.map(toStored));
  }

  all<Row>(sql: string, ...values: Bound[]): Row[] {
    return this.#connection.all(sql, values.map(toStored)).map(fromStored) as Row[];
  }

  /** The first row. The query runs to its end, so give it a `LIMIT` where there could be many. */
  get<Row>(sql: string, ...values: Bound[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  /** The first column of each row. */
  column<Value extends SqlValue>(sql: string, ...values: Bound[]): Value[] {
    return this.all<SqlRow>(sql, ...values).map((row) => Object.values(row)[0] as Value);
  }

  /** The one number that a query such as `SELECT count(*)` gives; 0 where it gives none. */
  number(sql: string, ...values: Bound[]): number {
    return this.column<number>(sql, ...values)[0] ?? 0;
  }

  /** Runs `work`, which must be synchronous, and rolls it back if it throws. Transactions nest. */
  transaction<Result>(work: () => Result): Result {
    const waiting = this.#afterCommit.length;
    const outermost = this.#depth === 0;
    let result: Result;
    this.exec(outermost ? 'BEGIN IMMEDIATE' : 'SAVEPOINT nested');
    this.#depth++;
    try {
      result = work();
      this.exec(outermost ? 'COMMIT' : 'RELEASE nested');
    } catch (error) {
      this.#afterCommit.length = waiting;
      // After some errors, such as a full disk, SQLite has rolled back by itself.
      if (this.#connection.inTransaction()) this.exec(outermost ? 'ROLLBACK' : 'ROLLBACK TO nested; RELEASE nested');
      throw error;
    } finally {
      this.#depth--;
    }
    if (outermost) this.#runAfterCommit();
    return result;
  }

  /** Runs `action` once the outermost transaction has committed, at once outside one, and never after a rollback. */
  afterCommit(action: () => void): void {
    this.#afterCommit.push(action);
    if (this.#depth === 0) this.#runAfterCommit();
  }

  close(): void {
    this.#connection.close();
  }

  #runAfterCommit(): void {
    for (const action of this.#afterCommit.splice(0)) {
      try {
        action();
      } catch (error) {
        // The change is already stored, so the request that made it must not fail.
        this.#log('following up a change', error);
      }
    }
  }
}
