import type { Court } from './court';
import type { Candidate, IndexedBook } from './indexed-book';
import type { Judge, Pass } from './judge';
import { fold } from './keys/key-index';

/**
 * The entries that are worth judging: those whose keys the index has seen in any text so far, and those that need
 * no key. Every other entry would be judged "no key found", which is why a scan's cost does not follow a book's size.
 */
export class Shortlist {
  readonly #open = new Set<Candidate>();
  readonly #settled = new Set<Candidate>();
  readonly #books: readonly IndexedBook[];
  readonly #court: Court;
  readonly #judge: Judge;
  #messagesRead = 0;

  constructor(books: readonly IndexedBook[], court: Court, judge: Judge) {
    this.#books = books;
    this.#court = court;
    this.#judge = judge;
    for (const book of books) for (const candidate of book.watched) this.#open.add(candidate);
    for (const candidate of [...court.timers.sticky.keys(), ...court.summons.keys()]) {
      if (books.includes(candidate.book)) this.#open.add(candidate);
    }
    const sources = new Set([...judge.rules.sources, ...books.flatMap((book) => [...book.survey.sources])]);
    this.read([...[...sources].map(court.input.readSource), ...court.input.injects]);
  }

  read(texts: readonly string[]): void {
    const folded = fold(texts.join('\n'));
    if (folded.trim() === '') return;
    for (const book of this.#books) {
      for (const candidate of book.mentionedIn(folded)) if (!this.#settled.has(candidate)) this.#open.add(candidate);
    }
  }

  /** Takes an entry out of all later passes. */
  settle(candidate: Candidate): void {
    this.#open.delete(candidate);
    this.#settled.add(candidate);
  }

  forPass(pass: Pass): Candidate[] {
    const depths = this.#books.map((book) => Math.max(book.survey.maxDepth, this.#judge.depthOf(book, pass)));
    const reach = this.#judge.text.reach(Math.max(...depths));
    const unread: string[] = [];
    while (this.#messagesRead < reach) unread.push(this.#court.input.chat.textAt(this.#messagesRead++));
    this.read(unread);
    return [...this.#open];
  }
}
