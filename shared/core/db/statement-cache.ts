const MAX_STATEMENTS = 300;

/** Prepared statements by their SQL, for a `Connection`. It is bounded because some SQL is built from its input. */
export class StatementCache<Statement> {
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
    if (this.#statements.size >= MAX_STATEMENTS) this.clear();
    const statement = this.#prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  clear(): void {
    for (const statement of this.#statements.values()) this.#dispose(statement);
    this.#statements.clear();
  }
}
