import type { BookSettings } from '../lore/book';
import type { Entry, MatchingSource } from '../lore/entry';
import { type Decorated, splitDecorators } from './decorators';
import { fold, KeyIndex } from './keys/key-index';
import { patternOf } from './keys/pattern';
import { requiredLiterals } from './keys/pattern-literals';
import { mayHoldMacro } from './macros';
import type { EntryRef } from './verdict';

export interface BookLabel {
  /** A library book's uuid, or the name of one of SillyTavern's own. */
  readonly id: string;
  readonly name: string;
  readonly native: boolean;
  readonly settings: BookSettings;
}

/** An entry in its book, ready to be judged. */
export interface Candidate extends Decorated {
  readonly book: IndexedBook;
  readonly entry: Entry;
  /** Its place in the book, which breaks ties of order. */
  indexInBook: number;
}

export const refOf = ({ book, entry }: Candidate): EntryRef => ({ book: book.label.id, uid: entry.uid });

/** The first entry of its book with the same uid in the file; nearly always itself. */
export function firstWithSameUid(candidate: Candidate): Candidate {
  const uid = candidate.book.duplicateUids.get(candidate.entry.uid);
  return (uid !== undefined && candidate.book.get(uid)) || candidate;
}

/** Put forward on every turn, whatever its keys. */
export const needsNoKey = ({ entry, decorators }: Candidate): boolean =>
  entry.constant || decorators.includes('@@activate');

/** What a scan must know about a book as a whole. */
interface BookStats {
  /** The deepest scan that an entry asks for by itself. */
  readonly maxDepth: number;
  readonly sources: ReadonlySet<MatchingSource>;
  readonly recursionLevels: ReadonlySet<number>;
  /** Some entry has no order at all, which only SillyTavern's own books allow. */
  readonly hasUnordered: boolean;
  readonly hasVectorized: boolean;
}

/**
 * A book that can name the few entries a text might fire, without looking at the rest.
 * It changes in place, because an edit must not cost a new index.
 */
export class IndexedBook {
  label: BookLabel;
  /** Rises whenever an entry is added, replaced or removed. */
  edits = 0;
  /**
   * For each entry whose uid in its file repeats an earlier one's, that one's uid. It happens in SillyTavern's own
   * books, as when one is selected twice: all of them are judged, but only one can be in the prompt.
   */
  duplicateUids: ReadonlyMap<number, number> = new Map();
  readonly #byUid = new Map<number, Candidate>();
  /** Those that can fire with no indexed key in the text. */
  readonly #watched = new Set<Candidate>();
  /** Those that bear on the survey; usually few. */
  readonly #unusual = new Set<Entry>();
  #keys = new KeyIndex<Candidate>();
  #outdatedInIndex = 0;
  #places = 0;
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
    return this.#watched;
  }

  get stats(): BookStats {
    this.#stats ??= statsOf([...this.#unusual]);
    return this.#stats;
  }

  get(uid: number): Candidate | undefined {
    return this.#byUid.get(uid);
  }

  /** In the book's order. */
  candidates(): Candidate[] {
    return [...this.#byUid.values()].sort((a, b) => a.indexInBook - b.indexInBook);
  }

  /** Adds an entry at the end, or replaces the one with its uid where it stands. */
  put(entry: Entry): Candidate {
    const old = this.#byUid.get(entry.uid);
    if (old?.entry === entry) return old;
    const candidate = {
      book: this,
      entry,
      indexInBook: old?.indexInBook ?? this.#places++,
      ...splitDecorators(entry.content),
    };
    this.#byUid.set(entry.uid, candidate);
    this.#noteEdit();
    if (isUnusual(entry)) {
      this.#unusual.add(entry);
      this.#stats = undefined;
    }
    this.#index(candidate);
    if (old) this.#forget(old);
    return candidate;
  }

  /** Makes the book hold these entries in this order. Only those that it does not hold already are indexed. */
  setEntries(entries: readonly Entry[], places?: readonly number[]): void {
    for (const [at, entry] of entries.entries()) this.put(entry).indexInBook = places?.[at] ?? at;
    this.#places = entries.length;
    if (this.size === entries.length) return;
    const kept = new Set(entries.map(({ uid }) => uid));
    for (const [uid, candidate] of this.#byUid) {
      if (kept.has(uid)) continue;
      this.#byUid.delete(uid);
      this.#forget(candidate);
    }
  }

  /** Every enabled entry with an indexed key that may stand in a folded text, and perhaps a few more. */
  mentionedIn(foldedText: string): Candidate[] {
    return this.#keys.find(foldedText).filter((candidate) => this.#byUid.get(candidate.entry.uid) === candidate);
  }

  /** Whether an enabled entry here has the same text and keys. */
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
    if (needsNoKey(candidate)) this.#watched.add(candidate);
    for (const key of entry.key) {
      const anchors = anchorsOf(key);
      if (anchors) for (const anchor of anchors) this.#keys.add(anchor, candidate);
      else this.#watched.add(candidate);
    }
  }

  #forget(candidate: Candidate): void {
    this.#noteEdit();
    this.#watched.delete(candidate);
    if (this.#unusual.delete(candidate.entry)) this.#stats = undefined;
    // The key index only grows, so it is made anew once most of it is out of date.
    if (++this.#outdatedInIndex <= this.size + 1000) return;
    this.#outdatedInIndex = 0;
    this.#keys = new KeyIndex();
    for (const current of this.candidates()) this.#index(current);
  }
}

function enabledByContent(candidates: Iterable<Candidate>): Map<string, Entry[]> {
  const byContent = new Map<string, Entry[]>();
  for (const { entry } of candidates) {
    if (!entry.enabled) continue;
    if (!byContent.has(entry.content)) byContent.set(entry.content, []);
    byContent.get(entry.content)?.push(entry);
  }
  return byContent;
}

/** Folded texts of which one must be present for the key to match; `undefined` where it could match anywhere. */
function anchorsOf(key: string): readonly string[] | undefined {
  if (key === '') return [];
  if (mayHoldMacro(key)) return undefined;
  const pattern = patternOf(key.trim());
  const anchors = (pattern ? requiredLiterals(pattern.source) : [key])?.map((literal) => fold(literal).trim());
  // U+0001 parts the scanned texts, which are looked up one by one.
  return anchors?.every((anchor) => anchor !== '' && !anchor.includes('\x01')) ? anchors : undefined;
}

function isUnusual(entry: Entry): boolean {
  return (
    entry.vectorized ||
    entry.depth !== null ||
    entry.additional_matching_sources.length > 0 ||
    entry.delayUntilRecursion !== 0 ||
    Number.isNaN(entry.insertion_order)
  );
}

function statsOf(entries: readonly Entry[]): BookStats {
  return {
    maxDepth: entries.reduce((deepest, { depth }) => Math.max(deepest, depth ?? 0), 0),
    sources: new Set(entries.flatMap((entry) => entry.additional_matching_sources)),
    // Disabled entries count: in SillyTavern their levels still cost a pass.
    recursionLevels: new Set(entries.map((entry) => entry.delayUntilRecursion).filter((level) => level !== 0)),
    hasVectorized: entries.some((entry) => entry.vectorized && entry.enabled),
    hasUnordered: entries.some((entry) => Number.isNaN(entry.insertion_order)),
  };
}
