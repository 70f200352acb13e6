import type { Database } from '../database';

export function up(db: Database): void {
  db.exec(`
    ALTER TABLE Lorebooks ADD COLUMN keepsScope INTEGER NOT NULL DEFAULT 0;
    -- A JSON list of native books' names.
    ALTER TABLE Lorebooks ADD COLUMN replaces TEXT NOT NULL DEFAULT '[]';

    CREATE TABLE SavedCopies (
      lorebookUuid TEXT NOT NULL REFERENCES Lorebooks (uuid) ON DELETE CASCADE,
      kind TEXT NOT NULL,
      name TEXT NOT NULL,
      -- A JSON list, with a checksum of each entry as it was saved.
      checksums TEXT NOT NULL,
      PRIMARY KEY (lorebookUuid, kind, name)
    );
  `);
}
