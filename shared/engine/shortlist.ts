import type { EntryEvaluator, Pass } from './entry-evaluator';
import type { Candidate, IndexedBook } from './indexed-book';
import { fold } from './keys/key-index';
import type { ScanContext } from './scan-context';

/**
 * The entries that are worth judging: those whose keys the index has seen in any text so far, and those that need
 * no key. Every other entry would be judged "no key found", which is why a scan's cost does not follow a book's size.
 */
export class Shortlist {
  readonly #open = new Set<Candidate>();
  /** By uid, so that an entry which is edited during the scan cannot enter twice. */
  readonly #listed = new Set<string>();
  readonly #books: readonly IndexedBook[];
  readonly #context: ScanContext;
  readonly #evaluator: EntryEvaluator;
  #messagesRead = 0;

  constructor(books: readonly IndexedBook[], context: ScanContext, evaluator: EntryEvaluator) {
    this.#books = books;
    this.#context = context;
    this.#evaluator = evaluator;
    for (const book of books) for (const candidate of book.alwaysChecked) this.#list(candidate);
    const repeats = books.flatMap((book) => [...book.duplicateUids.keys()].flatMap((uid) => book.get(uid) ?? []));
    const stickyRepeats = repeats.filter((candidate) => context.timers.isSticky(candidate));
    for (const candidate of [
      ...context.timers.sticky.keys(),
      ...stickyRepeats,
      ...context.externalActivations.keys(),
    ]) {
      if (books.includes(candidate.book)) this.#list(candidate);
    }
    const sources = new Set([...evaluator.rules.sources, ...books.flatMap((book) => [...book.stats.sources])]);
    this.read([...[...sources].map(context.input.readSource), ...context.input.injects]);
  }

  read(texts: readonly string[]): void {
    const folded = fold(texts.join('\n'));
    if (folded.trim() === '') return;
    for (const book of this.#books) {
      for (const candidate of book.mentionedIn(folded)) this.#list(candidate);
    }
  }

  /** Takes an entry out of all later passes. */
  settle(candidate: Candidate): void {
    this.#open.delete(candidate);
  }

  forPass(pass: Pass): Candidate[] {
    const depths = this.#books.map((book) => Math.max(book.stats.maxDepth, this.#evaluator.depthOf(book, pass)));
    const reach = this.#evaluator.text.reach(Math.max(...depths));
    const unread: string[] = [];
    while (this.#messagesRead < reach) unread.push(this.#context.input.chat.textAt(this.#messagesRead++));
    this.read(unread);
    return [...this.#open];
  }

  #list(candidate: Candidate): void {
    const name = `${candidate.entry.uid} ${candidate.book.label.id}`;
    if (!this.#listed.has(name)) this.#open.add(candidate);
    this.#listed.add(name);
  }
}
