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
  /** By uid, so that an entry which is edited during the scan cannot enter twice. */
  readonly #listed = new Set<string>();
  readonly #books: readonly IndexedBook[];
  readonly #court: Court;
  readonly #judge: Judge;
  #messagesRead = 0;

  constructor(books: readonly IndexedBook[], court: Court, judge: Judge) {
    this.#books = books;
    this.#court = court;
    this.#judge = judge;
    for (const book of books) for (const candidate of book.watched) this.#list(candidate);
    const repeats = books.flatMap((book) => [...book.repeats.keys()].flatMap((uid) => book.get(uid) ?? []));
    const stickyRepeats = repeats.filter((candidate) => court.timers.isSticky(candidate));
    for (const candidate of [...court.timers.sticky.keys(), ...stickyRepeats, ...court.summons.keys()]) {
      if (books.includes(candidate.book)) this.#list(candidate);
    }
    const sources = new Set([...judge.rules.sources, ...books.flatMap((book) => [...book.survey.sources])]);
    this.read([...[...sources].map(court.input.readSource), ...court.input.injects]);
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
    const depths = this.#books.map((book) => Math.max(book.survey.maxDepth, this.#judge.depthOf(book, pass)));
    const reach = this.#judge.text.reach(Math.max(...depths));
    const unread: string[] = [];
    while (this.#messagesRead < reach) unread.push(this.#court.input.chat.textAt(this.#messagesRead++));
    this.read(unread);
    return [...this.#open];
  }

  #list(candidate: Candidate): void {
    const name = `${candidate.entry.uid} ${candidate.book.label.id}`;
    if (!this.#listed.has(name)) this.#open.add(candidate);
    this.#listed.add(name);
  }
}
