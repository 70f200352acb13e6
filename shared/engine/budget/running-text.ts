import type { BudgetContext } from './budget-policy';
import { FIXED_OVERHEAD, maxTokens } from './token-bounds';

/** The running text up to the end of one entry: its `length` in characters, and its `size` as `maxTokens` gives it. */
export interface Prefix {
  readonly length: number;
  readonly size: number;
}

/** Extra tokens to allow where two texts are joined, since a join can split a token. */
const JOIN_OVERHEAD = 8;

/**
 * The concatenated text of one pass. SillyTavern counts it again after every entry, at one request each. This class
 * finds the same first overflow with no count when byte sizes decide it, and otherwise with a few.
 */
export class RunningText {
  readonly #limit: number;
  /** The recursion text of earlier passes. SillyTavern counts it separately and adds the two counts. */
  readonly #earlier: string;
  readonly #countTokens: (text: string) => Promise<number>;
  #text = '';
  #size = 0;
  /** The longest prefix that is known to fit, with an upper bound on its tokens plus the earlier text's. */
  #knownToFit: { readonly size: number; readonly tokens: number };
  #tokensPerSize: number;

  constructor(earlier: string, { limit, countTokens, tokensPerByte = 1 / 4 }: BudgetContext) {
    this.#tokensPerSize = tokensPerByte;
    this.#limit = limit;
    this.#earlier = earlier;
    this.#countTokens = countTokens;
    this.#knownToFit = { size: 0, tokens: FIXED_OVERHEAD + (earlier ? maxTokens(earlier) + FIXED_OVERHEAD : 0) };
  }

  append(text: string): Prefix {
    this.#text += `${text}\n`;
    this.#size += maxTokens(text) + 1;
    return { length: this.#text.length, size: this.#size };
  }

  /** The first prefix that reaches the limit. `prefixes` must be in ascending order. */
  async firstOverflow<M extends Prefix>(prefixes: readonly M[]): Promise<M | undefined> {
    let undecided = prefixes.filter((prefix) => !this.#surelyFits(prefix));
    let overflow: M | undefined;
    while (undecided.length > 0) {
      const probes = this.#probes(undecided);
      const counts = await Promise.all(probes.map((prefix) => this.#count(prefix)));
      for (const [at, prefix] of probes.entries()) {
        const tokens = counts[at] ?? 0;
        if (tokens < this.#limit) this.#knownToFit = { size: prefix.size, tokens };
        else if (!overflow || prefix.size < overflow.size) overflow = prefix;
      }
      const end = overflow?.size ?? Infinity;
      undecided = undecided.filter((prefix) => prefix.size < end && !this.#surelyFits(prefix));
    }
    return overflow;
  }

  #surelyFits({ size }: Prefix): boolean {
    const known = this.#knownToFit;
    return size <= known.size || known.tokens + (size - known.size) + JOIN_OVERHEAD < this.#limit;
  }

  /** The prefixes to count next: the two on either side of the estimated limit. */
  #probes<M extends Prefix>(undecided: readonly M[]): M[] {
    const known = this.#knownToFit;
    const used = known.size > 0 ? known.tokens : known.tokens * this.#tokensPerSize;
    const beyond = undecided.findIndex(({ size }) => used + (size - known.size) * this.#tokensPerSize >= this.#limit);
    return beyond === -1 ? undecided.slice(-1) : undecided.slice(Math.max(0, beyond - 1), beyond + 1);
  }

  async #count({ length, size }: Prefix): Promise<number> {
    const [earlier = 0, own = 0] = await Promise.all(
      [this.#earlier, this.#text.slice(0, length)].map(this.#countTokens),
    );
    this.#tokensPerSize = own / size;
    return earlier + own;
  }
}
