import type { BookSummary, StoredEntry } from '../../../shared/lore/book';
import type { EntryFields } from '../../../shared/lore/entry';
import type { Strategy } from '../../../shared/lore/strategy';
import type { Campaign } from '../../../shared/lore/world';

/** Emitted on SillyTavern's `eventSource` with a `ReplyRecord`, so a listener need not wait for RoleForge to load. */
export const RECORD_EVENT = 'roleforge_record';

/** The entries that reached the model for one reply. */
export interface ReplyRecord {
  readonly messageId: number;
  readonly entries: readonly {
    readonly uid: number;
    /** The book's name. */
    readonly world: string;
    readonly comment: string;
    readonly strategy: Strategy;
    readonly stickyCount: number;
  }[];
}

/**
 * `globalThis.RoleForge`, for other extensions. A `book` is a name or a uuid. Every answer is the caller's own copy.
 * What returns a promise needs the server plugin, and rejects with a message that is fit to show.
 */
export interface RoleForgeApi {
  /** Rises only if something below changes or goes. */
  readonly apiVersion: 1;
  readonly version: string;
  /** Whether the server plugin is there. Never rejects. */
  hasPlugin(): Promise<boolean>;
  books(): Promise<BookSummary[]>;
  /** The open chat's campaign, and its books in order. */
  campaign(): Promise<{ campaign: Campaign; books: BookSummary[] } | undefined>;
  /** All of a book's entries, or those that hold `search`: a whole title or key first, then a part of one, then text. */
  entries(book: string, search?: string): Promise<StoredEntry[]>;
  entry(book: string, uid: number): Promise<StoredEntry>;
  createEntry(book: string, fields: Partial<EntryFields> & { content: string }): Promise<StoredEntry>;
  updateEntry(book: string, uid: number, fields: Partial<EntryFields>): Promise<StoredEntry>;
  /** Moves it to the trash. */
  deleteEntry(book: string, uid: number): Promise<void>;
  /** Of the swipe that is showing. `undefined` for a message that has none. */
  record(messageId: number): ReplyRecord | undefined;
}
