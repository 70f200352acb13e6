import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import Sqlite from 'better-sqlite3';
import type { Connection, SqlRow, SqlValue } from '../../shared/core/db/connection';
import { StatementCache } from '../../shared/core/db/statement-cache';
import type { Driver } from './driver';
import { loadFromCopy } from './load-from-copy';

const NEEDED_NODE_API = 10;

/** The binary that the build put beside the bundle. Run from source there is none, and the package finds its own. */
function bundledBinary(): string | undefined {
  const musl = process.platform === 'linux' && fs.readFileSync('/proc/self/maps', 'latin1').includes('ld-musl');
  const target = `${musl ? 'linuxmusl' : process.platform}-${process.arch}`;
  const binary = fileURLToPath(new URL(`prebuilds/${target}.node`, import.meta.url));
  return fs.existsSync(binary) ? binary : undefined;
}

// better-sqlite3 binds every number as a float, which FTS5 rejects as a rowid and a TEXT column stores as "1.0".
const withIntegers = (values: SqlValue[]) =>
  values.map((value) => (typeof value === 'number' && Number.isSafeInteger(value) ? BigInt(value) : value));

function connect(db: Sqlite.Database): Connection {
  const statements = new StatementCache((sql) => db.prepare<unknown[], SqlRow>(sql));
  return {
    exec: (sql) => void db.exec(sql),
    run(sql, values) {
      const { changes, lastInsertRowid } = statements.get(sql).run(withIntegers(values));
      return { changes, lastInsertRowid: Number(lastInsertRowid) };
    },
    all: (sql, values) => statements.get(sql).all(withIntegers(values)),
    inTransaction: () => db.inTransaction,
    close: () => void db.close(),
  };
}

/** better-sqlite3, or `undefined` where it cannot run. */
export function nativeDriver(): Driver | undefined {
  // On an older Node or on Bun, loading the binary crashes the process instead of throwing, so this is checked first.
  if (Number(process.versions.napi ?? 0) < NEEDED_NODE_API || process.versions.bun) return undefined;
  try {
    const binary = bundledBinary();
    // better-sqlite3 also takes a loaded addon here, which its types leave out.
    const options = { nativeBinding: binary && (loadFromCopy(binary) as string) };
    new Sqlite(':memory:', options).close();
    return { name: 'better-sqlite3', connect: (file) => connect(new Sqlite(file, options)) };
  } catch {
    return undefined;
  }
}
