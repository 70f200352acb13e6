import * as z from 'zod/mini';
import { LIMITS } from '../../errors/limits';
import type { Book, BookSummary, StoredEntry } from '../../lore/book';
import { RULE_SETS } from '../../lore/rule-set';
import type { CompactBook } from '../compact-book';
import { newEntryFields, openRecord } from '../entry-schema';
import { byBook, count, title, wholeNumber } from '../fields';
import { json, type Route } from '../route';

/** The changes that bring a cached copy of a book up to date. */
export interface BookChanges {
  readonly book: BookSummary;
  /** The entries that were added or changed, in the book's order. */
  readonly put: readonly StoredEntry[];
  /**
   * Every uid that the book now holds, in order: an entry that it does not name is gone.
   * `null` when none was removed or moved, and new entries simply go at the end.
   */
  readonly order: readonly number[] | null;
}

/** Where a book is assigned. A campaign that has it only through its world is not listed. */
export interface BookUses {
  readonly worlds: readonly { readonly id: number; readonly name: string }[];
  readonly campaigns: readonly { readonly id: number; readonly worldId: number; readonly name: string }[];
}

const scanSettings = z.partial(
  z.object({
    scan_depth: z.nullable(count),
    token_budget: z.nullable(count),
    recursive_scanning: z.nullable(z.boolean()),
    recursion_limit: z.nullable(count),
  }),
);
const settings = z.extend(scanSettings, {
  rules: z.optional(z.enum(RULE_SETS)),
  constants_first: z.optional(z.boolean()),
  order_before_role: z.optional(z.boolean()),
});

/** A setting may be given in `settings` or at the top level. Giving one removes it from `dormantSettings`. */
const bookDetails = z.extend(settings, {
  name: z.optional(title),
  description: z.optional(z.string()),
  folder: z.optional(z.string()),
  tags: z.optional(z.readonly(z.array(z.string()))),
  settings: z.optional(settings),
  dormantSettings: z.optional(scanSettings),
  foreign: z.optional(openRecord),
  /** The name of the SillyTavern book that this one stands for. Only a book made with one can change it. */
  link: z.optional(z.nullable(title)),
  keepsScope: z.optional(z.boolean()),
  replaces: z.optional(z.readonly(z.array(z.string()))),
});
export type BookDetails = z.output<typeof bookDetails>;

/** The `uid` is not kept. It only says which entry another one's `wakes` means. */
const numberedEntry = z.extend(newEntryFields, { uid: z.optional(z.unknown()) });

export const bookRoutes = {
  /** The books by name, without entries. */
  listBooks: { method: 'GET', path: '/lorebooks', output: json<BookSummary[]>() },
  /** Makes a book. It gets the `roleforge` rule set, unless it is a link or names another. */
  createBook: {
    method: 'POST',
    path: '/lorebooks',
    body: z.extend(bookDetails, {
      name: title,
      // Counted before the entries are looked at, so that too many are refused quickly.
      entries: z.optional(
        z.pipe(z.array(z.unknown()).check(z.maxLength(LIMITS.entriesInBook)), z.array(numberedEntry)),
      ),
    }),
    status: 201,
    output: json<Book>(),
  },
  /** The book with its entries. */
  getBook: { method: 'GET', path: '/lorebooks/:uuid', params: byBook, output: json<Book>() },
  /** As `getBook`, and far quicker for a large one: fields at a new entry's defaults are left out. */
  getCompactBook: { method: 'GET', path: '/lorebooks/:uuid/compact', params: byBook, output: json<CompactBook>() },
  /** Changes the details that are given. */
  updateBook: {
    method: 'PATCH',
    path: '/lorebooks/:uuid',
    params: byBook,
    body: bookDetails,
    output: json<BookSummary>(),
  },
  /** As `updateBook`, but answers with the entries too. It accepts `entries` only if they are unchanged. */
  putBook: {
    method: 'PUT',
    path: '/lorebooks/:uuid',
    params: byBook,
    body: z.extend(bookDetails, { entries: z.optional(z.array(z.unknown())) }),
    output: json<Book>(),
  },
  /** Moves the book to the trash, and takes it out of every world and campaign. */
  deleteBook: {
    method: 'DELETE',
    path: '/lorebooks/:uuid',
    params: byBook,
    output: json<Book & { trashId: number }>(),
  },
  /** Copies the book. The copy keeps the uids, and is assigned nowhere. */
  duplicateBook: {
    method: 'POST',
    path: '/lorebooks/:uuid/duplicate',
    params: byBook,
    body: z.object({ name: z.optional(title) }),
    status: 201,
    output: json<BookSummary>(),
  },
  /**
   * Follows a character's rename in every character filter, also in the trash, history and undo steps. A name is the
   * avatar's file name without its extension.
   */
  renameCharacter: {
    method: 'POST',
    path: '/character-filters/rename',
    body: z.object({
      from: z.string().check(z.minLength(1), z.maxLength(1000)),
      to: z.string().check(z.minLength(1), z.maxLength(1000)),
    }),
    output: json<{ entries: number }>(),
  },
  /** The worlds and campaigns that the book is assigned to. */
  bookUses: { method: 'GET', path: '/lorebooks/:uuid/uses', params: byBook, output: json<BookUses>() },
  /**
   * What changed after the `revision` given as `since`. `put` has the added and changed entries. `order` lists every
   * uid if any was removed or moved; otherwise it is `null`, and new entries go at the end.
   */
  bookChanges: {
    method: 'GET',
    path: '/lorebooks/:uuid/changes',
    params: byBook,
    query: z.object({ since: wholeNumber }),
    output: json<BookChanges>(),
  },
} as const satisfies Record<string, Route>;
