import type { BudgetContext } from './budget-policy';
import { FIXED_OVERHEAD, maxTokens } from './token-bounds';

/** A cut in the running text: how long it was, in characters and at most in tokens. */
export interface Mark {
  readonly length: number;
  readonly size: number;
}

/** Joining two texts can split a token at the seam. */
const SEAM = 8;

/**
 * The text that one pass lets in, which SillyTavern counts again after every entry.
 * This finds the same first overflow with no count where sizes settle it, and with a few where they do not.
 */
export class RunningText {
  readonly #limit: number;
  /** Counted by itself, on top. */
  readonly #earlier: string;
  readonly #countTokens: (text: string) => Promise<number>;
  #text = '';
  #size = 0;
  /** The longest start of the text that is known to fit, with an upper bound of its tokens and the earlier text's. */
  #fitting: { readonly size: number; readonly tokens: number };
  #tokensPerSize: number;

  constructor(earlier: string, { limit, countTokens, tokensPerByte = 1 / 4 }: BudgetContext) {
    this.#tokensPerSize = tokensPerByte;
    this.#limit = limit;
    this.#earlier = earlier;
    this.#countTokens = countTokens;
    this.#fitting = { size: 0, tokens: FIXED_OVERHEAD + (earlier ? maxTokens(earlier) + FIXED_OVERHEAD : 0) };
  }

  append(text: string): Mark {
    this.#text += `${text}\n`;
    this.#size += maxTokens(text) + 1;
    return { length: this.#text.length, size: this.#size };
  }

  /** The first of these marks, which are in order, at which the limit is reached. */
  async firstOverflow<M extends Mark>(marks: readonly M[]): Promise<M | undefined> {
    let open = marks.filter((mark) => !this.#surelyFits(mark));
    let overflow: M | undefined;
    while (open.length > 0) {
      const probes = this.#probes(open);
      const counts = await Promise.all(probes.map((mark) => this.#count(mark)));
      for (const [at, mark] of probes.entries()) {
        const tokens = counts[at] ?? 0;
        if (tokens < this.#limit) this.#fitting = { size: mark.size, tokens };
        else if (!overflow || mark.size < overflow.size) overflow = mark;
      }
      const end = overflow?.size ?? Infinity;
      open = open.filter((mark) => mark.size < end && !this.#surelyFits(mark));
    }
    return overflow;
  }

  #surelyFits({ size }: Mark): boolean {
    const known = this.#fitting;
    return size <= known.size || known.tokens + (size - known.size) + SEAM < this.#limit;
  }

  /** The marks on either side of where the limit probably lies. */
  #probes<M extends Mark>(open: readonly M[]): M[] {
    const known = this.#fitting;
    const used = known.size > 0 ? known.tokens : known.tokens * this.#tokensPerSize;
    const beyond = open.findIndex(({ size }) => used + (size - known.size) * this.#tokensPerSize >= this.#limit);
    return beyond === -1 ? open.slice(-1) : open.slice(Math.max(0, beyond - 1), beyond + 1);
  }

  async #count({ length, size }: Mark): Promise<number> {
    const [earlier = 0, own = 0] = await Promise.all(
      [this.#earlier, this.#text.slice(0, length)].map(this.#countTokens),
    );
    this.#tokensPerSize = own / size;
    return earlier + own;
  }
}
