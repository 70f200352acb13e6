import { MATCHING_SOURCES, type MatchingSource } from '../../lore/entry';
import { append } from '../collections/append';
import type { ScanInput } from '../scan-input';
import { type EntryRef, entryKey, type KeyMatch, type TextOrigin } from '../verdict';

export const MAX_SCAN_DEPTH = 1000;

/** SillyTavern starts each scanned text with U+0001, which regex keys use to find the start of a message. */
const START = '\x01';

/** One of the texts in a haystack. */
export interface Part {
  readonly origin: TextOrigin;
  readonly text: string;
  /** The separator that precedes this part in the joined text. */
  readonly lead: string;
  /** The length of the speaker's name and colon, where a message starts with them. */
  readonly nameLength?: number | undefined;
  /** Set on the text of an entry that chooses which entries it may trigger. Only those scan it. */
  readonly readers?: readonly EntryRef[] | undefined;
}

/** The texts that an entry scans, joined as SillyTavern joins them. */
export class Haystack {
  readonly parts: readonly Part[];
  readonly text: string;
  readonly #variants = new Map<unknown, Haystack>();
  #withoutNames: Haystack | undefined;
  #eachPart: readonly Haystack[] | undefined;

  constructor(parts: readonly Part[]) {
    this.parts = parts;
    this.text = parts.map(({ lead, text }) => lead + text).join('');
  }

  /** This haystack with `transform` applied to each part. The result is cached by the function's identity. */
  transformed(transform: (text: string) => string): Haystack {
    const known = this.#variants.get(transform);
    if (known) return known;
    const variant = new Haystack(this.parts.map((part) => ({ ...part, text: transform(part.text) })));
    this.#variants.set(transform, variant);
    return variant;
  }

  /** This haystack without the speakers' names in front of its messages. */
  get withoutNames(): Haystack {
    this.#withoutNames ??= new Haystack(
      this.parts.map(({ nameLength, ...part }) => ({ ...part, text: part.text.slice(nameLength) })),
    );
    return this.#withoutNames;
  }

  /** A haystack for each part, with no separator. */
  get eachPart(): readonly Haystack[] {
    this.#eachPart ??= this.parts.map((part) => new Haystack([{ ...part, lead: '' }]));
    return this.#eachPart;
  }

  /** Traces a match in the joined text back to the part that it came from. */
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

/** Builds and caches one rule set's haystacks from the chat, the matching sources, the injects and recursion text. */
export class ScanText {
  readonly #input: ScanInput;
  readonly #recursion: Part[] = [];
  /** For each entry that some recursion text names among its `readers`, the indexes of those texts. */
  readonly #partsFor = new Map<string, number[]>();
  readonly #haystacks = new Map<string, Haystack>();

  constructor(input: ScanInput) {
    this.#input = input;
  }

  get hasRecursion(): boolean {
    return this.#recursion.length > 0;
  }

  /** Adds the text of the entries that one pass activated. */
  addRecursion(found: readonly Omit<Part, 'lead'>[]): void {
    if (found.length <= 1 && !found[0]?.text) return;
    for (const [at, part] of found.entries()) {
      const index = this.#recursion.push({ ...part, lead: at === 0 ? `\n${START}` : '\n' }) - 1;
      for (const reader of part.readers ?? []) append(this.#partsFor, entryKey(reader), index);
    }
    this.#haystacks.clear();
  }

  /** How many messages a scan of this depth reads. */
  messagesAtDepth(depth: number): number {
    return Math.max(0, Math.min(Math.trunc(depth), MAX_SCAN_DEPTH, this.#input.chat.length));
  }

  /** The recursion text is included if its `reader` is given, as far as that entry may scan it. */
  haystack(depth: number, sources: readonly MatchingSource[], reader?: EntryRef): Haystack {
    const own = reader && (this.#partsFor.get(entryKey(reader)) ?? []);
    const key = `${this.messagesAtDepth(depth)} ${own} ${sources}`;
    const recursion = () => (own ? this.#recursion.filter(({ readers }, at) => !readers || own.includes(at)) : []);
    const haystack = this.#haystacks.get(key) ?? this.#join(this.messagesAtDepth(depth), sources, recursion());
    this.#haystacks.set(key, haystack);
    return haystack;
  }

  #join(messageCount: number, sources: readonly MatchingSource[], recursion: readonly Part[]): Haystack {
    const { chat, readSource, injects } = this.#input;
    const lead = `\n${START}`;
    // SillyTavern starts the text with U+0001 even when the chat is empty.
    const messages = Array.from({ length: Math.max(1, messageCount) }, (_, back): Part => {
      const text = back < messageCount ? chat.textAt(back).trim() : '';
      const nameLength = text === '' ? 0 : chat.nameLengthAt?.(back);
      return { origin: { in: 'message', back }, text, nameLength, lead: back === 0 ? START : lead };
    });
    const extras = MATCHING_SOURCES.filter((source) => sources.includes(source))
      .map((source): Part => ({ origin: { in: 'source', source }, text: readSource(source), lead }))
      .filter(({ text }) => text !== '');
    const injected = injects.map((text): Part => ({ origin: { in: 'inject' }, text, lead }));
    return new Haystack([...messages, ...extras, ...injected, ...recursion]);
  }
}
