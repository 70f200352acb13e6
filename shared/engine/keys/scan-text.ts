import { MATCHING_SOURCES, type MatchingSource } from '../../lore/entry';
import type { ScanInput } from '../scan-input';
import type { KeyMatch, TextOrigin } from '../verdict';

export const MAX_SCAN_DEPTH = 1000;

/** SillyTavern starts each scanned text with U+0001, and pattern keys use that to find the start of a message. */
const START = '\x01';

export interface Part {
  readonly origin: TextOrigin;
  readonly text: string;
  /** What goes before it in the joined text. */
  readonly lead: string;
}

/** The texts that an entry scans, joined as SillyTavern joins them. */
export class Haystack {
  readonly parts: readonly Part[];
  readonly text: string;
  readonly #variants = new Map<unknown, Haystack>();

  constructor(parts: readonly Part[]) {
    this.parts = parts;
    this.text = parts.map(({ lead, text }) => lead + text).join('');
  }

  /** The same texts, each respelt. Kept for as long as the same function is passed. */
  transformed(transform: (text: string) => string): Haystack {
    const known = this.#variants.get(transform);
    if (known) return known;
    const variant = new Haystack(this.parts.map((part) => ({ ...part, text: transform(part.text) })));
    this.#variants.set(transform, variant);
    return variant;
  }

  locate(at: number, length: number): KeyMatch {
    let start = 0;
    for (const { origin, lead, text } of this.parts) {
      start += lead.length;
      const from = Math.max(0, at - start);
      if (from < text.length) return { origin, at: from, words: text.slice(from, Math.max(0, at + length - start)) };
      start += text.length;
    }
    return { origin: undefined, at: 0, words: '' };
  }
}

export const EMPTY_HAYSTACK = new Haystack([]);

/** All that one rule set's scan can read: the chat, the extra sources, the injects, and the entries found so far. */
export class ScanText {
  readonly #input: ScanInput;
  readonly #recursion: Part[] = [];
  readonly #haystacks = new Map<string, Haystack>();

  constructor(input: ScanInput) {
    this.#input = input;
  }

  get hasRecursion(): boolean {
    return this.#recursion.length > 0;
  }

  /** Adds the texts that one pass has found. */
  addRecursion(found: readonly Omit<Part, 'lead'>[]): void {
    if (found.length <= 1 && !found[0]?.text) return;
    for (const [at, part] of found.entries()) this.#recursion.push({ ...part, lead: at === 0 ? `\n${START}` : '\n' });
    this.#haystacks.clear();
  }

  /** How many messages a scan of this depth reads. */
  reach(depth: number): number {
    return Math.max(0, Math.min(Math.trunc(depth), MAX_SCAN_DEPTH, this.#input.chat.length));
  }

  haystack(depth: number, sources: readonly MatchingSource[], withRecursion: boolean): Haystack {
    const key = `${this.reach(depth)} ${withRecursion} ${sources}`;
    const haystack = this.#haystacks.get(key) ?? this.#join(this.reach(depth), sources, withRecursion);
    this.#haystacks.set(key, haystack);
    return haystack;
  }

  #join(reach: number, sources: readonly MatchingSource[], withRecursion: boolean): Haystack {
    const { chat, readSource, injects } = this.#input;
    const lead = `\n${START}`;
    // An empty chat still opens with the mark.
    const messages = Array.from({ length: Math.max(1, reach) }, (_, back): Part => {
      const text = back < reach ? chat.textAt(back).trim() : '';
      return { origin: { in: 'message', back }, text, lead: back === 0 ? START : lead };
    });
    const extras = MATCHING_SOURCES.filter((source) => sources.includes(source))
      .map((source): Part => ({ origin: { in: 'source', source }, text: readSource(source), lead }))
      .filter(({ text }) => text !== '');
    const injected = injects.map((text): Part => ({ origin: { in: 'inject' }, text, lead }));
    return new Haystack([...messages, ...extras, ...injected, ...(withRecursion ? this.#recursion : [])]);
  }
}
