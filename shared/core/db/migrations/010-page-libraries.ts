import type { Database } from '../database';

export function up(db: Database): void {
  db.exec(`
    -- Each state of the page's library that the plugin has taken over, or that the user has passed over.
    CREATE TABLE SettledPageLibraries (stateId TEXT PRIMARY KEY) WITHOUT ROWID;
  `);
}
