import type { Database } from '../database';

export function up(db: Database): void {
  db.exec(`
    -- JSON: the book's folder, tags and other fields that files keep in extensions.roleforge, where they are in use.
    ALTER TABLE Lorebooks ADD COLUMN extension TEXT NOT NULL DEFAULT '{}';
  `);
}
