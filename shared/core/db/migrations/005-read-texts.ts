import type { Database } from '../database';

export function up(db: Database): void {
  db.exec(`
    -- JSON: the checksums of the messages that were read. Null where the mark stands for every message up to its own.
    ALTER TABLE StoryReadings ADD COLUMN texts TEXT;
  `);
}
