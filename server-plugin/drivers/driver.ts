import type { Connection } from '../../shared/core/db/connection';

/** One of the two SQLite libraries that the plugin ships. */
export interface Driver {
  readonly name: 'better-sqlite3' | 'node-sqlite3-wasm';
  /** The caller must be the file's only user: see `OwnerLock`. */
  connect(file: string): Connection;
}
