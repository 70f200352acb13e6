import * as z from 'zod/mini';
import type { Translatable } from '../../errors/message';
import { EXPORT_FORMATS, type ImportFormat, READINGS, type Reading } from '../../formats/format';
import type { BookSummary } from '../../lore/book';
import type { EntryFields } from '../../lore/entry';
import { byBook, filename, flag, title, wholeNumber } from '../fields';
import { BYTES, file, json, type Route } from '../route';

/** A report's lists of English sentences once more, for the page to translate. An older plugin does not send them. */
export interface TranslatableLists<List extends string> {
  readonly translatable?: Readonly<Record<List, readonly Translatable[]>>;
}

/** What was read from a file. */
export interface FileReport extends TranslatableLists<'warnings' | 'differences'> {
  readonly name: string;
  /** The format that it was recognised as. */
  readonly format: ImportFormat;
  readonly entryCount: number;
  /** Each thing that was changed or cannot be honoured, as a sentence. */
  readonly warnings: readonly string[];
  /** Whether no entry has a key or another way to activate. The first warning then says so. */
  readonly cannotFire: boolean;
  readonly readAs: Reading;
  /** How SillyTavern's reading of the file differs from its own program's, as sentences. */
  readonly differences: readonly string[];
}

export interface ImportReport extends FileReport {
  readonly uuid: string;
}

export interface EntryDiff {
  /** The book's uid, or the file's for an entry that would be added. */
  readonly uid: number;
  readonly title: string;
  /** The fields that differ. An added entry has only `after`, a removed one only `before`: its keys and text. */
  readonly before: Partial<EntryFields>;
  readonly after: Partial<EntryFields>;
}

/** How a file differs from a book. The counts are complete, while each list stops at 500. */
export interface BookDiff {
  readonly counts: Readonly<Record<'added' | 'changed' | 'removed' | 'unchanged', number>>;
  readonly added: readonly EntryDiff[];
  readonly changed: readonly EntryDiff[];
  readonly removed: readonly EntryDiff[];
}

export interface ImportPreview extends FileReport {
  /** The book that the file would update: the one asked for, else the latest changed of the same name. */
  readonly existing: { readonly book: BookSummary; readonly diff: BookDiff } | null;
}

/** What would change if a stored book behaved as in the program that it was imported from. */
export interface HomeBehaviour extends TranslatableLists<'differences'> {
  /** The names of the programs that its entries came from. */
  readonly programs: readonly string[];
  /** As in `FileReport`. Both lists are empty if nothing would change. */
  readonly differences: readonly string[];
}

const readAs = z.optional(z.enum(READINGS));

export const importExportRoutes = {
  /** Imports a file, always as a new book. Unique uids are kept. `readAs` is `home` unless stated. */
  importBook: {
    method: 'POST',
    path: '/lorebooks/import',
    query: z.object({ filename, name: z.optional(title), readAs }),
    body: BYTES,
    status: 201,
    output: json<ImportReport>(),
  },
  /** Reads a file and stores nothing. It is compared with the book `against`, or else with one of the same name. */
  previewImport: {
    method: 'POST',
    path: '/lorebooks/import/preview',
    stores: 'nothing',
    query: z.object({ filename, against: z.optional(z.string()), readAs }),
    body: BYTES,
    output: json<ImportPreview>(),
  },
  /**
   * Makes a book's entries those of the file, as one step that can be undone. Its name and assignments stay.
   * Entries that the file lacks go to the trash, unless `keepMissing`. `baseRevision` is that of the previewed book.
   * Without `readAs` the book keeps its settings, and goes on behaving as in the program that it follows now.
   */
  updateFromFile: {
    method: 'POST',
    path: '/lorebooks/:uuid/import',
    params: byBook,
    query: z.object({ filename, keepMissing: z._default(flag, false), baseRevision: z.optional(wholeNumber), readAs }),
    body: BYTES,
    output: json<ImportReport & { stepId: number; counts: BookDiff['counts'] }>(),
  },
  /** What would change if the book behaved as in the program that it came from. */
  getHomeBehaviour: {
    method: 'GET',
    path: '/lorebooks/:uuid/home-behaviour',
    params: byBook,
    output: json<HomeBehaviour>(),
  },
  /**
   * Makes those changes, or is refused with 409 if there are none. Those to entries are one step that can be undone.
   */
  applyHomeBehaviour: {
    method: 'POST',
    path: '/lorebooks/:uuid/home-behaviour',
    params: byBook,
    output: json<HomeBehaviour & { stepId: number }>(),
  },
  /** The book as a file, in the `sillytavern` format unless stated. */
  exportBook: {
    method: 'GET',
    path: '/lorebooks/:uuid/export',
    params: byBook,
    query: z.object({ format: z._default(z.enum(EXPORT_FORMATS), 'sillytavern') }),
    output: file(),
  },
} as const satisfies Record<string, Route>;
