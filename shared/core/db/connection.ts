export type SqlValue = string | number | Uint8Array | null;
export type SqlRow = Record<string, SqlValue>;

export interface RunResult {
  readonly changes: number;
  readonly lastInsertRowid: number;
}

/** What a home provides of its SQLite library, which needs FTS5. `Database` builds the rest on it. */
export interface Connection {
  exec(sql: string): void;
  run(sql: string, values: SqlValue[]): RunResult;
  all(sql: string, values: SqlValue[]): SqlRow[];
  inTransaction(): boolean;
  close(): void;
}
