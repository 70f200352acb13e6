import type { BookLabel, Candidate, IndexedBook } from '../indexed-book';
import type { KeyMatch, Leniency, TextOrigin } from '../verdict';

/** One of the texts that an entry scans. */
export interface ScannedText {
  readonly origin: TextOrigin;
  readonly text: string;
}

/** The search for one plain key of one entry. */
export interface KeySearch {
  readonly key: string;
  readonly candidate: Candidate;
  readonly texts: readonly ScannedText[];
  readonly caseSensitive: boolean;
  /** Looks for the key as exact matching would: in one of the texts, or else in all. */
  readonly findExactly: (text?: ScannedText) => KeyMatch | undefined;
}

/** What the search for a key gave. `leniency` is set where that differs from what exact matching gives. */
export interface KeyResult {
  readonly seen?: KeyMatch;
  readonly leniency?: Leniency;
}

/** Forgiving matching, as a scan uses it. It is handed in, because its word list is loaded on demand. */
export interface ForgivingMatcher {
  appliesTo(book: BookLabel): boolean;
  /** The entries whose keys may be in these texts in another form. There may be false positives, but no misses. */
  mentionedIn(books: readonly IndexedBook[], texts: readonly string[]): Candidate[];
  /** A word that is itself a key of one of the scan's `books` is not a misspelling of another key. */
  find(search: KeySearch, books: readonly { readonly book: IndexedBook }[]): KeyResult;
}
