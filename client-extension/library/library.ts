import type { ReadonlySignal } from '@preact/signals';
import type { Book, BookSummary, StoredEntry } from '../../shared/lore/book';
import type { Campaign, World } from '../../shared/lore/world';
import type { Backend } from '../backend/backend';

/** A change to the entries of a loaded book. */
export interface EntryChange {
  readonly book: string;
  readonly put: readonly StoredEntry[];
  readonly removed: readonly number[];
}

/** The page's live copy of the account's library. Empty while the plugin is missing. */
export interface Library {
  readonly books: ReadonlySignal<readonly BookSummary[]>;
  readonly worlds: ReadonlySignal<readonly World[]>;
  readonly campaigns: ReadonlySignal<readonly Campaign[]>;
  /** The campaign that the open chat is bound to. It is right as soon as a chat has opened, with no request. */
  readonly campaign: ReadonlySignal<Campaign | undefined>;
  /** That campaign's books in assignment order, the world's first, each once. */
  readonly activeBooks: ReadonlySignal<readonly BookSummary[]>;
  /** True while the open chat names a campaign and the plugin cannot be reached to load it. */
  readonly campaignOutOfReach: ReadonlySignal<boolean>;
  /** Resolves once the lists above have been loaded, or have failed to. Never rejects. */
  ready(): Promise<void>;
  /** Loads the lists again, and catches every loaded book up. Call it when a change must be seen at once. */
  refresh(): Promise<void>;
  /** Binds the open chat, or unbinds it. */
  bind(campaign: Campaign | undefined): Promise<void>;
  /** A book with its entries, fetched once and then kept current. Unchanged entries keep their identity. */
  open(uuid: string): Promise<ReadonlySignal<Book>>;
  /** Tells of every change to the entries of an opened book, as its signal changes. */
  onEntryChange(listener: (change: EntryChange) => void, signal: AbortSignal): void;
}

export function openLibrary(_backend: Backend, _signal: AbortSignal): Library {
  return {} as Library;
}
