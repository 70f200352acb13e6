import type { BookLabel, Candidate, IndexedBook } from '../indexed-book';
import { fold } from '../keys/key-index';
import type { ActiveBook } from '../scan-input';
import type { Pause } from '../time-slices';
import { findKey, type KeyResult, type KeySearch } from './find-key';
import { parseText, type Spelling } from './parsed-text';
import { WordIndex } from './word-index';
import { prepareWordList } from './word-list';

const indexes = new WeakMap<IndexedBook, WordIndex>();

function indexOf(book: IndexedBook): WordIndex {
  const index = indexes.get(book) ?? new WordIndex(book);
  indexes.set(book, index);
  return index;
}

/**
 * Matches the keys of some books as a reader of English would. It comes with the word list, so the rest of the engine
 * imports only its type, and a scan is handed one as `ScanInput.forgiving`.
 */
export class ForgivingMatching {
  readonly appliesTo: (book: BookLabel) => boolean;
  readonly #names: ReadonlySet<string>;

  /** `names` are those of the chat's speakers, which are never taken for a misspelt key. */
  constructor(appliesTo: (book: BookLabel) => boolean, names: readonly string[] = []) {
    this.appliesTo = appliesTo;
    this.#names = new Set(names.flatMap((name) => parseText(name).words.map(({ spelling }) => spelling.form)));
    prepareWordList();
  }

  /** Indexes books ahead of their first scan. */
  async prepare(books: readonly ActiveBook[], pause: Pause): Promise<void> {
    for (const { book } of books) if (this.appliesTo(book.label)) await indexOf(book).prepare(pause);
  }

  /** The entries whose keys may be in these texts in another form. There may be false positives, but no misses. */
  mentionedIn(books: readonly IndexedBook[], texts: readonly string[]): Candidate[] {
    const forgiving = books.filter(({ label }) => this.appliesTo(label));
    if (forgiving.length === 0) return [];
    const words = new Set<Spelling>();
    // A message is trimmed before its keys are looked for, and the same text shares its parse.
    for (const text of texts) for (const { spelling } of parseText(text.trim()).words) words.add(spelling);
    return forgiving.flatMap((book) => indexOf(book).mentionedIn(words));
  }

  /** A word that is itself a key of one of `books` is not a misspelling of another key. */
  find(search: KeySearch, books: readonly ActiveBook[]): KeyResult {
    return findKey(search, ({ form, written }) => {
      if (fold(written) === fold(search.key)) return false;
      return this.#names.has(form) || books.some(({ book }) => hasKey(book, fold(written)));
    });
  }
}

function hasKey(book: IndexedBook, folded: string): boolean {
  return book.mentionedIn(folded).some(({ entry }) => entry.key.some((key) => fold(key.trim()) === folded));
}
