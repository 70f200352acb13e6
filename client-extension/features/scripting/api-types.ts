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
    /** Why the entry's text did not reach the model, if it did not. */
    readonly unplaced?: string;
  }[];
}

/**
 * `globalThis.RoleForge`, for other extensions. A `book` is a library book's name or uuid, or the name of one of
 * SillyTavern's own books. Every result is a copy. Methods that return a promise work with or without the server
 * plugin, and reject with a message that can be shown to the user.
 */
export interface RoleForgeApi {
  /** Rises only if a member below changes or is removed. */
  readonly apiVersion: 1;
  readonly version: string;
  /** Whether the server plugin is there. Never rejects. */
  hasPlugin(): Promise<boolean>;
  /**
   * Calls a route, such as `/lorebooks?x=1`, wherever the library lives. `body` is a value to send as JSON, or a `Blob`
   * for a file. Like `fetch`, it resolves to a refusal too, and rejects only if no answer came.
   */
  request(method: string, path: string, body?: unknown): Promise<Response>;
  books(): Promise<BookSummary[]>;
  /** The open chat's campaign, and its books in order. */
  campaign(): Promise<{ campaign: Campaign; books: BookSummary[] } | undefined>;
  /**
   * All of a book's entries, or those that contain `search`. Exact title or key matches come first, then partial ones,
   * then matches in the content.
   */
  entries(book: string, search?: string): Promise<StoredEntry[]>;
  entry(book: string, uid: number): Promise<StoredEntry>;
  createEntry(book: string, fields: Partial<EntryFields> & { content: string }): Promise<StoredEntry>;
  updateEntry(book: string, uid: number, fields: Partial<EntryFields>): Promise<StoredEntry>;
  /** Moves the entry to the trash, or to a native book's deleted entries. */
  deleteEntry(book: string, uid: number): Promise<void>;
  /** The record of the message's current swipe, or `undefined` if it has none. */
  record(messageId: number): ReplyRecord | undefined;
}
