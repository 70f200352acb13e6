import type { Database } from '../database';

// Wherever a table has a nullable campaignId, null stands for the world's own progress.
export function up(db: Database): void {
  db.exec(`
    CREATE TABLE Fragments (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      worldId INTEGER NOT NULL REFERENCES Worlds ON DELETE CASCADE,
      title TEXT NOT NULL,
      kind TEXT NOT NULL,
      chunksPerTurn INTEGER NOT NULL,
      totalChunks INTEGER NOT NULL,
      -- Its chunks have consecutive ids from here.
      firstChunkId INTEGER NOT NULL DEFAULT 0,
      -- The most that any campaign has revealed: so many are in ChunkSearch.
      indexedChunks INTEGER NOT NULL DEFAULT 0,
      entryBook TEXT REFERENCES Lorebooks ON DELETE SET NULL,
      entryUid INTEGER,
      -- A name in Files, and JSON of what the upload was called, its type and its size. Null for a note.
      file TEXT,
      original TEXT,
      createdAt TEXT NOT NULL
    );
    CREATE INDEX FragmentsByWorld ON Fragments (worldId);

    -- AUTOINCREMENT, because pages keep these ids with their embeddings.
    CREATE TABLE FragmentChunks (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      fragmentId INTEGER NOT NULL REFERENCES Fragments ON DELETE CASCADE,
      text TEXT NOT NULL
    );
    CREATE INDEX FragmentChunksByFragment ON FragmentChunks (fragmentId);

    -- Says only which chunks hold a term. Its own ranking would count chunks that another campaign has revealed.
    CREATE VIRTUAL TABLE ChunkSearch USING fts5 (terms, content = '', contentless_delete = 1, detail = none, tokenize = ascii);
    CREATE TRIGGER FragmentLeavesSearch AFTER DELETE ON Fragments BEGIN
      DELETE FROM ChunkSearch WHERE rowid >= old.firstChunkId AND rowid < old.firstChunkId + old.indexedChunks;
    END;

    CREATE TABLE FragmentProgress (
      fragmentId INTEGER NOT NULL REFERENCES Fragments ON DELETE CASCADE,
      campaignId INTEGER REFERENCES Campaigns ON DELETE CASCADE,
      revealedChunks INTEGER NOT NULL
    );
    CREATE UNIQUE INDEX FragmentProgressByScope ON FragmentProgress (fragmentId, ifnull(campaignId, 0));

    CREATE TABLE FragmentTurns (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      fragmentId INTEGER NOT NULL REFERENCES Fragments ON DELETE CASCADE,
      campaignId INTEGER REFERENCES Campaigns ON DELETE CASCADE,
      action TEXT NOT NULL,
      chunksBefore INTEGER NOT NULL,
      chunksAfter INTEGER NOT NULL,
      cost INTEGER NOT NULL,
      requestId TEXT,
      createdAt TEXT NOT NULL,
      undoneAt TEXT
    );
    CREATE INDEX FragmentTurnsByRequest ON FragmentTurns (fragmentId, campaignId, requestId);

    CREATE TABLE Economies (
      campaignId INTEGER PRIMARY KEY REFERENCES Campaigns ON DELETE CASCADE,
      repliesPerTurn INTEGER,
      turns INTEGER NOT NULL,
      replies INTEGER NOT NULL
    );
    -- The most replies that each chat has ever held.
    CREATE TABLE ChatLengths (
      campaignId INTEGER NOT NULL REFERENCES Campaigns ON DELETE CASCADE,
      chatId TEXT NOT NULL,
      replies INTEGER NOT NULL,
      PRIMARY KEY (campaignId, chatId)
    );

    CREATE TABLE Exchanges (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      worldId INTEGER NOT NULL REFERENCES Worlds ON DELETE CASCADE,
      campaignId INTEGER REFERENCES Campaigns ON DELETE CASCADE,
      question TEXT NOT NULL,
      outcome TEXT NOT NULL,
      answer TEXT,
      -- A JSON array of the sources' chunk ids, in the order of their numbers.
      chunkIds TEXT NOT NULL,
      createdAt TEXT NOT NULL
    );
    CREATE INDEX ExchangesByScope ON Exchanges (worldId, campaignId);
    -- How much of a fragment must be open for an exchange to be shown.
    CREATE TABLE ExchangeNeeds (
      exchangeId INTEGER NOT NULL REFERENCES Exchanges ON DELETE CASCADE,
      fragmentId INTEGER NOT NULL REFERENCES Fragments ON DELETE CASCADE,
      chunks INTEGER NOT NULL,
      -- False where only an earlier exchange, which its prompt repeated, drew on the fragment.
      isSource INTEGER NOT NULL,
      PRIMARY KEY (exchangeId, fragmentId)
    );
    CREATE INDEX ExchangeNeedsByFragment ON ExchangeNeeds (fragmentId);

    -- What a model found in chunks before upTo. Every campaign that has revealed that many sees it.
    CREATE TABLE MapReadings (
      fragmentId INTEGER NOT NULL REFERENCES Fragments ON DELETE CASCADE,
      upTo INTEGER NOT NULL,
      findings TEXT NOT NULL,
      PRIMARY KEY (fragmentId, upTo)
    );
  `);
}
