import { minBy } from 'lodash-es';
import { append } from '../collections/append';
import type { Candidate, IndexedBook } from '../indexed-book';
import type { Pause } from '../time-slices';
import { isEveryday } from './common-words';
import { isKeyOf, slipForms, wordsOfKey } from './key-words';
import { isOneSlipFrom, MIN_MISSPELT_LENGTH, slipLabels } from './misspelling';
import type { ParsedText, ParsedWord, Spelling } from './parsed-text';

/** A phrase is listed under an everyday word only once its other words list this many more entries. */
const EVERYDAY_PENALTY = 20;

/**
 * The forgiving half of a book's key index: it finds the entries whose keys a text may hold in another form. Each key
 * is listed under the root of one of its words. Like `KeyIndex`, it may report too many entries, but never too few.
 */
export class WordIndex {
  readonly #book: IndexedBook;
  #byRoot = new Map<string, Candidate[]>();
  /** The listed words, under the labels that their misspellings share with them. */
  #bySlipLabel = new Map<string, Pick<Spelling, 'form' | 'root'>[]>();
  /** What `#intendedRoots` answered since the last edit. A story repeats its names. */
  #intended = new WeakMap<Spelling, readonly string[]>();
  #indexed = new WeakSet<Candidate>();
  #indexedCount = 0;
  #editsSeen = -1;

  constructor(book: IndexedBook) {
    this.#book = book;
  }

  /** Indexes in time slices what the next lookup would otherwise index at once. */
  async prepare(pause: Pause): Promise<void> {
    if (this.#editsSeen === this.#book.edits) return;
    for (const candidate of this.#book.candidates()) {
      this.#add(candidate);
      const paused = pause();
      if (paused) await paused;
    }
    this.#catchUp();
  }

  mentionedIn(texts: readonly ParsedText[]): Candidate[] {
    this.#catchUp();
    const roots = new Set<string>();
    for (const { words, byRoot, unknown } of texts) {
      for (const root of byRoot.keys()) if (this.#byRoot.has(root)) roots.add(root);
      for (const at of unknown)
        for (const root of this.#intendedRoots((words[at] as ParsedWord).spelling)) roots.add(root);
    }
    return [...roots]
      .flatMap((root) => this.#byRoot.get(root) ?? [])
      .filter((candidate) => this.#book.get(candidate.entry.uid) === candidate);
  }

  /** The roots of the listed words of which this may be a misspelling. */
  #intendedRoots(word: Spelling): readonly string[] {
    const roots =
      this.#intended.get(word) ??
      (isKeyOf(this.#book, word) ? [] : slipForms(word).flatMap((typed) => this.#rootsOneSlipFrom(typed)));
    this.#intended.set(word, roots);
    return roots;
  }

  #rootsOneSlipFrom(typed: string): string[] {
    return [typed.length - 1, typed.length, typed.length + 1]
      .flatMap((length) => (length < MIN_MISSPELT_LENGTH ? [] : slipLabels(typed, length)))
      .flatMap((label) => this.#bySlipLabel.get(label)?.filter(({ form }) => isOneSlipFrom(typed, form)) ?? [])
      .map(({ root }) => root);
  }

  #catchUp(): void {
    const book = this.#book;
    if (this.#editsSeen === book.edits) return;
    // Replaced entries stay listed, so the index is rebuilt once they outnumber the rest.
    if (this.#indexedCount > 2 * book.size + 1000) {
      [this.#byRoot, this.#bySlipLabel, this.#indexed, this.#indexedCount] = [new Map(), new Map(), new WeakSet(), 0];
    }
    for (const candidate of book.candidates()) this.#add(candidate);
    this.#intended = new WeakMap();
    this.#editsSeen = book.edits;
  }

  #add(candidate: Candidate): void {
    if (this.#indexed.has(candidate)) return;
    this.#indexed.add(candidate);
    this.#indexedCount++;
    if (!candidate.entry.enabled) return;
    for (const key of candidate.entry.key) {
      const word = minBy(wordsOfKey(key.trim()), ({ spelling }) => this.#crowding(spelling));
      if (word) this.#list(word.spelling, candidate);
    }
  }

  /** Choosing the least crowded word keeps `potion` from shortlisting every `Potion of…`. */
  #crowding({ form, root }: Spelling): number {
    return (this.#byRoot.get(root)?.length ?? 0) + (isEveryday(form) ? EVERYDAY_PENALTY : 0);
  }

  #list({ form, root }: Spelling, candidate: Candidate): void {
    const isRepeat = this.#byRoot.has(root);
    append(this.#byRoot, root, candidate);
    if (form.length < MIN_MISSPELT_LENGTH) return;
    const labels = slipLabels(form, form.length);
    if (isRepeat && this.#bySlipLabel.get(labels[0])?.some((other) => other.form === form)) return;
    const word = { form, root };
    for (const label of labels) append(this.#bySlipLabel, label, word);
  }
}
