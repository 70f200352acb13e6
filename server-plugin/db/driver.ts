import type { Health } from '../../shared/contract/routes';

export type SqlValue = string | number | Uint8Array | null;
export type SqlRow = Record<string, SqlValue>;

export interface RunResult {
  readonly changes: number;
  readonly lastInsertRowid: number;
}

/** The little that differs between the two SQLite libraries. `Database` builds the rest on it. */
export interface Connection {
  exec(sql: string): void;
  run(sql: string, values: SqlValue[]): RunResult;
  all(sql: string, values: SqlValue[]): SqlRow[];
  inTransaction(): boolean;
  close(): void;
}

export interface Driver {
  readonly name: Health['driver'];
  /** The caller must be the file's only user: see `OwnerLock`. */
  connect(file: string): Connection;
}

/** Prepared statements by their SQL. Bounded, since some SQL is built to fit its input. */
export class StatementCache<Statement> {
  static readonly MOST = 300;
  readonly #statements = new Map<string, Statement>();
  readonly #prepare: (sql: string) => Statement;
  readonly #dispose: (statement: Statement) => void;

  constructor(prepare: (sql: string) => Statement, dispose: (statement: Statement) => void = () => {}) {
    this.#prepare = prepare;
    this.#dispose = dispose;
  }

  get(sql: string): Statement {
    const known = this.#statements.get(sql);
    if (known) return known;
    if (this.#statements.size >= StatementCache.MOST) this.clear();
    const statement = this.#prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  clear(): void {
    for (const statement of this.#statements.values()) this.#dispose(statement);
    this.#statements.clear();
  }
}
