import type { Database } from '../database';

export function up(db: Database): void {
  db.exec(`
    CREATE TABLE NativeHistory (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      book TEXT NOT NULL,
      uid INTEGER NOT NULL,
      -- Once the entry is deleted, the id of its last version. SillyTavern gives its uid to the next new entry.
      deletion INTEGER,
      replacedAt TEXT NOT NULL,
      entry TEXT NOT NULL
    );
    CREATE INDEX NativeHistoryByEntry ON NativeHistory (book, uid, deletion);
  `);
}
