import type { Database } from '../database';

export function up(db: Database): void {
  db.exec(`
    CREATE TABLE Lorebooks (
      uuid TEXT PRIMARY KEY,
      name TEXT NOT NULL,
      description TEXT NOT NULL,
      rules TEXT NOT NULL,
      scan_depth INTEGER,
      token_budget INTEGER,
      recursive_scanning INTEGER,
      recursion_limit INTEGER,
      dormantSettings TEXT NOT NULL,
      link TEXT,
      trashed INTEGER NOT NULL DEFAULT 0,
      entryCount INTEGER NOT NULL DEFAULT 0,
      revision INTEGER NOT NULL DEFAULT 1,
      -- The last revision that removed or moved an entry.
      orderRevision INTEGER NOT NULL DEFAULT 0,
      -- Counters, since the highest value in use would give a deleted entry's uid away again.
      nextUid INTEGER NOT NULL DEFAULT 1,
      nextPosition INTEGER NOT NULL DEFAULT 0,
      nextDisplayIndex REAL NOT NULL DEFAULT 0,
      createdAt TEXT NOT NULL,
      updatedAt TEXT NOT NULL,
      foreignFields TEXT NOT NULL
    );

    CREATE TABLE LoreEntries (
      id INTEGER PRIMARY KEY,
      lorebookUuid TEXT NOT NULL REFERENCES Lorebooks ON DELETE CASCADE,
      uid INTEGER NOT NULL,
      -- Its place in the book's file order, which breaks ties in the prompt.
      position INTEGER NOT NULL,
      -- The book's revision when this entry last changed.
      revision INTEGER NOT NULL,
      updatedAt TEXT NOT NULL,
      -- A JSON object of the fields that are not at their defaults.
      fields TEXT NOT NULL,
      UNIQUE (lorebookUuid, uid)
    );
    CREATE INDEX LoreEntriesByRevision ON LoreEntries (lorebookUuid, revision);

    -- Not tied to a row of LoreEntries, so that it outlasts a stay in the trash.
    CREATE TABLE EntryHistory (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      lorebookUuid TEXT NOT NULL REFERENCES Lorebooks ON DELETE CASCADE,
      uid INTEGER NOT NULL,
      savedAt TEXT NOT NULL,
      -- Until then, further saves belong to the burst that replaced this version.
      burstEndsAt TEXT NOT NULL,
      fields TEXT NOT NULL
    );
    CREATE INDEX EntryHistoryByEntry ON EntryHistory (lorebookUuid, uid);

    CREATE TABLE Trash (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      lorebookUuid TEXT NOT NULL REFERENCES Lorebooks ON DELETE CASCADE,
      -- Null for a whole book, whose rows stay where they are.
      uid INTEGER,
      deletedAt TEXT NOT NULL,
      -- JSON that restoring needs: an entry's position and fields, or a book's assignments.
      remains TEXT NOT NULL,
      UNIQUE (lorebookUuid, uid)
    );

    CREATE TABLE Steps (id INTEGER PRIMARY KEY AUTOINCREMENT);
    CREATE TABLE StepEntries (
      stepId INTEGER NOT NULL REFERENCES Steps ON DELETE CASCADE,
      lorebookUuid TEXT NOT NULL,
      uid INTEGER NOT NULL,
      cameFromTrash INTEGER NOT NULL,
      positionBefore INTEGER,
      -- Null where the entry did not exist.
      fieldsBefore TEXT,
      fieldsAfter TEXT
    );
    CREATE INDEX StepEntriesByStep ON StepEntries (stepId);

    -- AUTOINCREMENT, because chats keep these ids: a new campaign must not inherit the chats of a deleted one.
    CREATE TABLE Worlds (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL);
    CREATE TABLE Campaigns (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      worldId INTEGER NOT NULL REFERENCES Worlds ON DELETE CASCADE,
      name TEXT NOT NULL,
      worldState TEXT NOT NULL DEFAULT ''
    );

    CREATE TABLE World_Lorebooks (
      worldId INTEGER NOT NULL REFERENCES Worlds ON DELETE CASCADE,
      lorebookUuid TEXT NOT NULL REFERENCES Lorebooks ON DELETE CASCADE,
      position INTEGER NOT NULL,
      PRIMARY KEY (worldId, lorebookUuid)
    );
    CREATE TABLE Campaign_Lorebooks (
      campaignId INTEGER NOT NULL REFERENCES Campaigns ON DELETE CASCADE,
      lorebookUuid TEXT NOT NULL REFERENCES Lorebooks ON DELETE CASCADE,
      position INTEGER NOT NULL,
      PRIMARY KEY (campaignId, lorebookUuid)
    );

    CREATE TABLE DefaultCampaigns (
      owner TEXT PRIMARY KEY,
      campaignId INTEGER NOT NULL REFERENCES Campaigns ON DELETE CASCADE
    );

    -- The uploads in the files/ folder.
    CREATE TABLE Files (name TEXT PRIMARY KEY, worldId INTEGER NOT NULL REFERENCES Worlds ON DELETE CASCADE);

    -- The answers to recent requests that carried a requestId.
    CREATE TABLE Answers (id INTEGER PRIMARY KEY, request TEXT NOT NULL UNIQUE, answer TEXT NOT NULL);
  `);
}
