import type { BookSettings } from '../lore/book';
import type { Entry, MatchingSource } from '../lore/entry';
import { append } from './collections/append';
import { ownScanDepth } from './decorators/decorated-settings';
import { type Decorated, parseDecorators } from './decorators/parse-decorators';
import { AnchorIndex } from './keys/anchors';
import type { Pause } from './time-slices';
import type { EntryRef } from './verdict';

/** A book's identity and settings, without its entries. */
export interface BookLabel {
  /** A library book's uuid, or a native book's name. */
  readonly id: string;
  readonly name: string;
  readonly native: boolean;
  readonly settings: BookSettings;
}

/** An entry of an indexed book, with its decorators parsed: the unit that a scan evaluates. */
export interface Candidate extends Decorated {
  readonly book: IndexedBook;
  readonly entry: Entry;
  /** Breaks ties between entries of equal order. */
  indexInBook: number;
}

export const refOf = ({ book, entry }: Candidate): EntryRef => ({ book: book.label.id, uid: entry.uid });

/** The first entry of the book that has the same uid in the file. That is nearly always the candidate itself. */
export function firstWithSameUid(candidate: Candidate): Candidate {
  const uid = candidate.book.duplicateUids.get(candidate.entry.uid);
  return (uid !== undefined && candidate.book.get(uid)) || candidate;
}

/** Whether the entry's own fields activate it in every scan, whatever its keys. */
export const needsNoKey = ({ entry, decorators }: Candidate): boolean => entry.constant || decorators.activate === true;

/** What a scan needs to know about a whole book, without visiting its entries. */
interface BookStats {
  /** The largest scan depth that any entry sets for itself. */
  readonly maxDepth: number;
  readonly sources: ReadonlySet<MatchingSource>;
  readonly recursionLevels: ReadonlySet<number>;
  /** Whether some entry has no order, which only happens in native books. */
  readonly hasUnordered: boolean;
  readonly hasVectorized: boolean;
  /** Disabled entries count too, so that switching one member off does not end its group's cooldown. */
  readonly withGroupCooldown: readonly Entry[];
}

/**
 * A book with an index of its keys, which finds the few entries that a text may trigger without visiting the rest. It
 * is mutable so that an edit does not rebuild the index.
 */
export class IndexedBook {
  label: BookLabel;
  /** Rises whenever an entry is added, replaced or removed. */
  edits = 0;
  /**
   * Maps each entry that repeats a uid in its file to the first entry with that uid. This happens in native books, as
   * when one is selected twice. All such entries are evaluated, but only one can be in the prompt.
   */
  duplicateUids: ReadonlyMap<number, number> = new Map();
  readonly #byUid = new Map<number, Candidate>();
  /** The entries that can activate with no indexed key in the text, which every scan must evaluate. */
  readonly #alwaysChecked = new Set<Candidate>();
  /** The entries that contribute to `stats`, usually few. */
  readonly #affectingStats = new Set<Candidate>();
  #keys = new AnchorIndex<Candidate>();
  #outdatedInIndex = 0;
  #nextIndex = 0;
  #stats: BookStats | undefined;
  #byContent: Map<string, Entry[]> | undefined;

  constructor(label: BookLabel, entries: Iterable<Entry> = []) {
    this.label = label;
    for (const entry of entries) this.put(entry);
  }

  get size(): number {
    return this.#byUid.size;
  }

  get alwaysChecked(): ReadonlySet<Candidate> {
    return this.#alwaysChecked;
  }

  get stats(): BookStats {
    this.#stats ??= statsOf([...this.#affectingStats]);
    return this.#stats;
  }

  get(uid: number): Candidate | undefined {
    return this.#byUid.get(uid);
  }

  /** Every entry, in the book's order. */
  candidates(): Candidate[] {
    return [...this.#byUid.values()].sort((a, b) => a.indexInBook - b.indexInBook);
  }

  /** Appends an entry, or replaces the one with the same uid in place. */
  put(entry: Entry): Candidate {
    const old = this.#byUid.get(entry.uid);
    if (old?.entry === entry) return old;
    const candidate = {
      book: this,
      entry,
      indexInBook: old?.indexInBook ?? this.#nextIndex++,
      ...parseDecorators(entry),
    };
    this.#byUid.set(entry.uid, candidate);
    this.#noteEdit();
    if (affectsStats(candidate)) {
      this.#affectingStats.add(candidate);
      this.#stats = undefined;
    }
    this.#index(candidate);
    if (old) this.#unindex(old);
    return candidate;
  }

  /** Replaces all entries, indexing only the new or changed ones. `indexes` gives each entry's `indexInBook`. */
  setEntries(entries: readonly Entry[], indexes?: readonly number[]): void {
    for (const [at, entry] of entries.entries()) this.put(entry).indexInBook = indexes?.[at] ?? at;
    this.#nextIndex = entries.length;
    if (this.size === entries.length) return;
    const kept = new Set(entries.map(({ uid }) => uid));
    for (const [uid, candidate] of this.#byUid) {
      if (kept.has(uid)) continue;
      this.#byUid.delete(uid);
      this.#unindex(candidate);
    }
  }

  /** The enabled entries with an indexed key in a folded text. There may be false positives, but no misses. */
  mentionedIn(foldedText: string): Candidate[] {
    return this.#keys.find(foldedText).filter((candidate) => this.#byUid.get(candidate.entry.uid) === candidate);
  }

  /** Whether an enabled entry of this book has the same content and keys. */
  hasCopyOf({ content, key }: Entry): boolean {
    this.#byContent ??= enabledByContent(this.#byUid.values());
    return content !== '' && (this.#byContent.get(content) ?? []).some((own) => own.key.join('\n') === key.join('\n'));
  }

  #noteEdit(): void {
    this.edits++;
    this.#byContent = undefined;
  }

  #index(candidate: Candidate): void {
    const { entry } = candidate;
    if (!entry.enabled) return;
    if (needsNoKey(candidate)) this.#alwaysChecked.add(candidate);
    for (const key of entry.key) {
      if (!this.#keys.add(key, entry.behavesAs, candidate)) this.#alwaysChecked.add(candidate);
    }
  }

  #unindex(candidate: Candidate): void {
    this.#noteEdit();
    this.#alwaysChecked.delete(candidate);
    if (this.#affectingStats.delete(candidate)) this.#stats = undefined;
    // Keys cannot be removed from the index, so it is rebuilt once most of it is stale.
    if (++this.#outdatedInIndex <= this.size + 1000) return;
    this.#outdatedInIndex = 0;
    this.#keys = new AnchorIndex();
    for (const current of this.candidates()) this.#index(current);
  }
}

/** Indexes a book without holding up its thread. */
export async function indexInSlices(label: BookLabel, entries: Iterable<Entry>, pause: Pause): Promise<IndexedBook> {
  const book = new IndexedBook(label);
  for (const entry of entries) {
    book.put(entry);
    const paused = pause();
    if (paused) await paused;
  }
  return book;
}

function enabledByContent(candidates: Iterable<Candidate>): Map<string, Entry[]> {
  const byContent = new Map<string, Entry[]>();
  for (const { entry } of candidates) if (entry.enabled) append(byContent, entry.content, entry);
  return byContent;
}

function affectsStats(candidate: Candidate): boolean {
  const { entry } = candidate;
  return (
    entry.vectorized ||
    entry.groupCooldown > 0 ||
    ownScanDepth(candidate) !== null ||
    entry.additional_matching_sources.length > 0 ||
    entry.delayUntilRecursion !== 0 ||
    Number.isNaN(entry.insertion_order)
  );
}

function statsOf(candidates: readonly Candidate[]): BookStats {
  const entries = candidates.map(({ entry }) => entry);
  return {
    maxDepth: candidates.reduce((deepest, candidate) => Math.max(deepest, ownScanDepth(candidate) ?? 0), 0),
    sources: new Set(entries.flatMap((entry) => entry.additional_matching_sources)),
    // Disabled entries count too, because SillyTavern still runs a pass for their levels.
    recursionLevels: new Set(entries.map((entry) => entry.delayUntilRecursion).filter((level) => level !== 0)),
    withGroupCooldown: entries.filter((entry) => entry.groupCooldown > 0),
    hasVectorized: entries.some((entry) => entry.vectorized && entry.enabled),
    hasUnordered: entries.some((entry) => Number.isNaN(entry.insertion_order)),
  };
}
