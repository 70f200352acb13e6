import type { Database } from './database';

/** The database's size in bytes, and how much of that is free pages, which SQLite reuses but does not give back. */
export function measurePages(db: Database): { bytes: number; unusedBytes: number } {
  const pageSize = db.number('PRAGMA page_size');
  return {
    bytes: db.number('PRAGMA page_count') * pageSize,
    unusedBytes: db.number('PRAGMA freelist_count') * pageSize,
  };
}
