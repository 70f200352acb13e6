const MB = 1024 * 1024;

export const LIMITS = {
  /** A lorebook file or a fragment. */
  fileBytes: 64 * MB,
  unzippedBytes: 256 * MB,
  entriesInBook: 100_000,
  /** Of a book, a world or a campaign, in characters. */
  nameLength: 1000,
  jsonDepth: 64,
  /** For one pattern key in one turn. */
  patternMs: 250,
} as const;
