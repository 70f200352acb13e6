import type { Database } from '../database';

export function up(db: Database, newUuid: () => string): void {
  // Chats travel between libraries, and every library has a campaign 1.
  db.exec("ALTER TABLE Campaigns ADD COLUMN uuid TEXT NOT NULL DEFAULT ''");
  for (const id of db.column<number>('SELECT id FROM Campaigns')) {
    db.run('UPDATE Campaigns SET uuid = ? WHERE id = ?', newUuid(), id);
  }
}
