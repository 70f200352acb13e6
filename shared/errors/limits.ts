const MB = 1024 * 1024;

export const LIMITS = {
  /** The size of an imported file or an uploaded fragment. */
  fileBytes: 64 * MB,
  unzippedBytes: 256 * MB,
  /** The database and the fragments' original files of a library that is kept without the plugin. */
  pageLibraryBytes: 128 * MB,
  entriesInBook: 100_000,
  /** A book's, a world's or a campaign's name, in characters. */
  nameLength: 1000,
  jsonDepth: 64,
  /** How long one regex key may run on one text. */
  patternMs: 250,
  /** How long pdf.js may read one file. */
  pdfMs: 120_000,
} as const;
