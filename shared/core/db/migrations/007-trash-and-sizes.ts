import type { Database } from '../database';

export function up(db: Database): void {
  db.exec(`
    -- Their rows stay where they are while they are in the trash. A world's campaigns are marked with it.
    ALTER TABLE Worlds ADD COLUMN trashed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE Campaigns ADD COLUMN trashed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE Fragments ADD COLUMN trashed INTEGER NOT NULL DEFAULT 0;

    -- SQLite cannot make a column nullable, so the table is made again.
    ALTER TABLE Trash RENAME TO OldTrash;
    CREATE TABLE Trash (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      -- Set for a book, and with uid for an entry.
      lorebookUuid TEXT REFERENCES Lorebooks ON DELETE CASCADE,
      uid INTEGER,
      -- Set for a world, and with one of the next two for a campaign or a fragment.
      worldId INTEGER REFERENCES Worlds ON DELETE CASCADE,
      campaignId INTEGER REFERENCES Campaigns ON DELETE CASCADE,
      fragmentId INTEGER REFERENCES Fragments ON DELETE CASCADE,
      deletedAt TEXT NOT NULL,
      -- JSON that restoring needs: an entry's position and fields, or a book's assignments.
      remains TEXT NOT NULL DEFAULT 'null',
      UNIQUE (lorebookUuid, uid)
    );
    CREATE INDEX TrashByWorld ON Trash (worldId) WHERE worldId NOT NULL;
    CREATE INDEX TrashByCampaign ON Trash (campaignId) WHERE campaignId NOT NULL;
    CREATE INDEX TrashByFragment ON Trash (fragmentId) WHERE fragmentId NOT NULL;
    INSERT INTO Trash (id, lorebookUuid, uid, deletedAt, remains)
      SELECT id, lorebookUuid, uid, deletedAt, remains FROM OldTrash;
    DELETE FROM sqlite_sequence WHERE name = 'Trash';
    UPDATE sqlite_sequence SET name = 'Trash' WHERE name = 'OldTrash';
    DROP TABLE OldTrash;

    -- How many bytes the book's history may gain before it is measured again.
    ALTER TABLE Lorebooks ADD COLUMN historyRoom INTEGER NOT NULL DEFAULT 0;
    -- Whether the edit that replaced this version changed the entry's text, and not only its settings.
    ALTER TABLE EntryHistory ADD COLUMN textChanged INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE Steps ADD COLUMN bytes INTEGER NOT NULL DEFAULT 0;
    UPDATE Steps SET bytes = (
      SELECT total(octet_length(fieldsBefore)) + total(octet_length(fieldsAfter)) FROM StepEntries WHERE stepId = Steps.id);
  `);
}
