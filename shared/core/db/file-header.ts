/** Offsets in an SQLite file's header. */
export const HEADER = { pageSize: 16, writeVersion: 18, readVersion: 19, freePages: 36, userVersion: 60 } as const;

const JOURNAL = { rollback: 1, wal: 2 };

/** Makes a database file's bytes usable without a write-ahead log beside them. They must hold all that the log did. */
export function leaveWalMode(file: Uint8Array): Uint8Array {
  if (file[HEADER.writeVersion] !== JOURNAL.wal) return file;
  return file.fill(JOURNAL.rollback, HEADER.writeVersion, HEADER.readVersion + 1);
}
