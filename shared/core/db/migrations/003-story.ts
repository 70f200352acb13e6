import type { Database } from '../database';

export function up(db: Database): void {
  db.exec(`
    -- The book that gets the entries which a campaign's story creates.
    CREATE TABLE StoryBooks (
      campaignId INTEGER PRIMARY KEY REFERENCES Campaigns ON DELETE CASCADE,
      lorebookUuid TEXT NOT NULL REFERENCES Lorebooks ON DELETE CASCADE
    );

    CREATE TABLE StoryPromotions (
      id INTEGER PRIMARY KEY,
      campaignId INTEGER NOT NULL REFERENCES Campaigns ON DELETE CASCADE,
      -- JSON that undoing needs: where the entry was and is, and its fields before and after.
      remains TEXT NOT NULL
    );

    CREATE TABLE StoryChanges (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      campaignId INTEGER NOT NULL REFERENCES Campaigns ON DELETE CASCADE,
      kind TEXT NOT NULL,
      status TEXT NOT NULL,
      -- No reference: the journal still tells of a change whose book is gone.
      lorebookUuid TEXT,
      uid INTEGER,
      -- JSON: a draft or an amendment, by kind.
      wording TEXT NOT NULL,
      -- JSON, which may be null.
      source TEXT NOT NULL,
      promotionId INTEGER REFERENCES StoryPromotions ON DELETE SET NULL,
      createdAt TEXT NOT NULL
    );
    CREATE INDEX StoryChangesByCampaign ON StoryChanges (campaignId);
    CREATE INDEX StoryChangesByPromotion ON StoryChanges (promotionId);

    CREATE TABLE StoryReadings (
      campaignId INTEGER NOT NULL REFERENCES Campaigns ON DELETE CASCADE,
      anchor TEXT NOT NULL,
      characters INTEGER NOT NULL,
      PRIMARY KEY (campaignId, anchor)
    );

    CREATE TABLE Scenes (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      campaignId INTEGER NOT NULL REFERENCES Campaigns ON DELETE CASCADE,
      anchor TEXT NOT NULL,
      source TEXT NOT NULL,
      title TEXT NOT NULL,
      description TEXT NOT NULL,
      recap TEXT NOT NULL,
      metadata TEXT NOT NULL,
      createdAt TEXT NOT NULL,
      UNIQUE (campaignId, anchor)
    );

    -- A chat as it stood when another took over from it. It is a copy, so that nothing done to that chat
    -- afterwards, not even deleting it, takes anything from the chats that follow.
    CREATE TABLE StoryPasts (
      id INTEGER PRIMARY KEY,
      campaignId INTEGER NOT NULL REFERENCES Campaigns ON DELETE CASCADE,
      earlierId INTEGER REFERENCES StoryPasts,
      chatId TEXT NOT NULL,
      name TEXT NOT NULL,
      messageCount INTEGER NOT NULL,
      anchors TEXT NOT NULL
    );

    CREATE TABLE StoryChats (
      campaignId INTEGER NOT NULL REFERENCES Campaigns ON DELETE CASCADE,
      id TEXT NOT NULL,
      name TEXT NOT NULL,
      messageCount INTEGER NOT NULL,
      pastId INTEGER REFERENCES StoryPasts,
      branchOf TEXT,
      -- Highest for the campaign's chat that was played last; null for one that was only opened.
      playOrder INTEGER,
      anchors TEXT NOT NULL,
      PRIMARY KEY (campaignId, id)
    );
  `);
}
