import type { EntryEvaluator } from './entry-evaluator';
import { GATES } from './gates';
import { type Candidate, type IndexedBook, refOf } from './indexed-book';
import { fold } from './keys/key-index';
import type { Pass } from './pass';
import type { ScanContext } from './scan-context';
import { entryKey } from './verdict';

/**
 * The entries that a scan evaluates: those whose keys the index found in any text so far, and those that a gate may
 * admit without a key. Any other entry would stay out anyway, so a scan's cost does not grow with the size of a book.
 */
export class Shortlist {
  readonly #candidates = new Set<Candidate>();
  /** Every entry ever added, by `entryKey`, so that one that is edited during the scan is not added twice. */
  readonly #added = new Set<string>();
  readonly #books: readonly IndexedBook[];
  readonly #context: ScanContext;
  readonly #evaluator: EntryEvaluator;
  #messagesRead = 0;

  constructor(books: readonly IndexedBook[], context: ScanContext, evaluator: EntryEvaluator) {
    this.#books = books;
    this.#context = context;
    this.#evaluator = evaluator;
    for (const book of books) for (const candidate of book.alwaysChecked) this.#add(candidate);
    for (const gate of GATES) {
      if (!('admits' in gate) || gate.shortlists === 'needsNoKey') continue;
      for (const candidate of gate.shortlists(context)) if (books.includes(candidate.book)) this.#add(candidate);
    }
    const sources = new Set([...evaluator.rules.sources, ...books.flatMap((book) => [...book.stats.sources])]);
    this.addMentionedIn([...[...sources].map(context.input.readSource), ...context.input.injects]);
  }

  /** Adds the entries whose keys may occur in these texts. */
  addMentionedIn(texts: readonly string[]): void {
    const folded = fold(texts.join('\n'));
    if (folded.trim() === '') return;
    for (const book of this.#books) {
      for (const candidate of book.mentionedIn(folded)) this.#add(candidate);
    }
    for (const candidate of this.#context.input.forgiving?.mentionedIn(this.#books, texts) ?? []) this.#add(candidate);
  }

  /** Takes an entry out of all later passes. */
  remove(candidate: Candidate): void {
    this.#candidates.delete(candidate);
  }

  /** The entries to evaluate in a pass, after looking up any messages that it is the first to reach. */
  forPass(pass: Pass): Candidate[] {
    const depths = this.#books.map((book) => Math.max(book.stats.maxDepth, this.#evaluator.depthOf(book, pass)));
    const messageCount = this.#evaluator.text.messagesAtDepth(Math.max(...depths));
    const unread: string[] = [];
    while (this.#messagesRead < messageCount) unread.push(this.#context.input.chat.textAt(this.#messagesRead++));
    this.addMentionedIn(unread);
    return [...this.#candidates];
  }

  #add(candidate: Candidate): void {
    const key = entryKey(refOf(candidate));
    if (!this.#added.has(key)) this.#candidates.add(candidate);
    this.#added.add(key);
  }
}
