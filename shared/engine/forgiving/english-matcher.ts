import type { BookLabel, Candidate, IndexedBook } from '../indexed-book';
import type { ForgivingMatcher, KeyResult, KeySearch } from '../keys/key-search';
import type { ActiveBook } from '../scan-input';
import type { Pause } from '../time-slices';
import { findKey } from './find-key';
import { isKeyOf } from './key-words';
import { parseText } from './parsed-text';
import { warmUp } from './warm-up';
import { WordIndex } from './word-index';
import { prepareWordList } from './word-list';

const indexes = new WeakMap<IndexedBook, WordIndex>();
const warmedUp = new WeakSet<IndexedBook>();

function indexOf(book: IndexedBook): WordIndex {
  const index = indexes.get(book) ?? new WordIndex(book);
  indexes.set(book, index);
  return index;
}

/** Matches the keys of some books as a reader of English would. Import it on demand: it brings the word list. */
export class EnglishMatcher implements ForgivingMatcher {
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
    for (const { book } of books) {
      if (!this.appliesTo(book.label)) continue;
      await indexOf(book).prepare(pause);
      if (warmedUp.has(book)) continue;
      await warmUp(this, book, pause);
      warmedUp.add(book);
    }
  }

  mentionedIn(books: readonly IndexedBook[], texts: readonly string[]): Candidate[] {
    const forgiving = books.filter(({ label }) => this.appliesTo(label));
    if (forgiving.length === 0) return [];
    const parsed = texts.map(parseText).filter(({ isEnglish }) => isEnglish);
    return forgiving.flatMap((book) => indexOf(book).mentionedIn(parsed));
  }

  find(search: KeySearch, books: readonly Pick<ActiveBook, 'book'>[]): KeyResult {
    return findKey(search, (word) => this.#names.has(word.form) || books.some(({ book }) => isKeyOf(book, word)));
  }
}
