import { normalised } from '../../text/normalised';

/** Longer keys are indexed by this many leading characters, which bounds the work at each offset of a text. */
const INDEXED_LENGTH = 32;
/** The minimum number of bits per stored prefix. About one lookup in this many takes an unnecessary step. */
const BITS_PER_PREFIX = 16;

const SEED = 0x811c9dc5;
const extend = (hash: number, code: number): number => Math.imul(hash ^ code, 0x9e3779b1) ^ (hash >>> 15);

/**
 * Removes every difference that some setting ignores: case, accents, apostrophe shapes and kinds of white space. If a
 * key matches a text under any setting, the folded key is therefore a substring of the folded text.
 */
export function fold(text: string): string {
  if (/^[!-~]*$/.test(text)) return text.toUpperCase();
  return (
    normalised(text, 'NFD')
      .replace(/\p{M}/gu, '')
      .replace(/[‘’ʼ]/g, "'")
      .replace(/\s{2,}|[^\S ]/g, ' ')
      // Both conversions are needed: some letters have two lower-case forms, and some have two upper-case forms.
      .toLowerCase()
      .toUpperCase()
  );
}

/**
 * Finds which of many keys occur in a text, in time that depends on the text and not on the number of keys.
 *
 * It is a trie flattened into a bit set, with one bit for the hash of every prefix of every key. A lookup from each
 * offset of the text stops at the first prefix whose bit is clear, nearly always within a few letters. Unlike an
 * Aho-Corasick automaton, it accepts new keys without a rebuild and needs no object per letter. It may report a key
 * that is absent, but never misses one that is present.
 */
export class KeyIndex<Item> {
  readonly #buckets = new Map<number, { readonly key: string; readonly items: Item[] }[]>();
  #bits = new Int32Array(1 << 8);
  #prefixes = 0;

  /** `key` must be folded and not empty. */
  add(key: string, item: Item): void {
    const start = key.slice(0, INDEXED_LENGTH);
    const hash = this.#mark(start);
    const sameHash = this.#buckets.get(hash);
    const bucket = sameHash?.find((other) => other.key === start);
    if (bucket) bucket.items.push(item);
    else if (sameHash) sameHash.push({ key: start, items: [item] });
    else this.#buckets.set(hash, [{ key: start, items: [item] }]);
    if (this.#prefixes * BITS_PER_PREFIX > this.#bits.length * 32) this.#grow();
  }

  /** The items whose keys occur in a folded text. An item is listed once for each such key. */
  find(text: string): Item[] {
    const bits = this.#bits;
    const mask = bits.length - 1;
    const hits = new Set<number>();
    for (let start = 0; start < text.length; start++) {
      const end = Math.min(text.length, start + INDEXED_LENGTH);
      let hash = SEED;
      for (let at = start; at < end; at++) {
        hash = extend(hash, text.charCodeAt(at));
        const word = bits[(hash >>> 7) & mask] as number;
        if ((word & prefixBit(hash)) === 0) break;
        if ((word & endBit(hash)) !== 0) hits.add(hash >> 2);
      }
    }
    return [...hits].flatMap((hash) => this.#buckets.get(hash) ?? []).flatMap(({ items }) => items);
  }

  /** Sets the bits of a key's prefixes. Returns its hash, cut to 30 bits so that the runtime keeps it unboxed. */
  #mark(key: string): number {
    const bits = this.#bits;
    let hash = SEED;
    for (let at = 0; at < key.length; at++) {
      hash = extend(hash, key.charCodeAt(at));
      const slot = (hash >>> 7) & (bits.length - 1);
      const word = bits[slot] as number;
      if ((word & prefixBit(hash)) === 0) this.#prefixes++;
      bits[slot] = word | prefixBit(hash) | (at === key.length - 1 ? endBit(hash) : 0);
    }
    return hash >> 2;
  }

  #grow(): void {
    this.#bits = new Int32Array(this.#bits.length * 4);
    this.#prefixes = 0;
    for (const sameHash of this.#buckets.values()) for (const { key } of sameHash) this.#mark(key);
  }
}

// Both bits of a hash are in one 32-bit word, so that each step of a lookup reads memory once.
const prefixBit = (hash: number): number => 1 << ((hash >>> 2) & 31);
const endBit = (hash: number): number => 1 << (((hash >>> 2) + 16) & 31);
