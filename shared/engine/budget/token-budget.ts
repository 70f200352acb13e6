import { FIXED_OVERHEAD, maxTokens, minTokens } from './token-bounds';

/** A count is a request. Once this many texts have been counted in vain, only shorter ones than those are. */
const COUNTED_REFUSALS = 24;

/** A number of tokens to spend on whole texts. It counts them only when their sizes leave the answer open. */
export class TokenBudget {
  readonly limit: number;
  readonly #countTokens: (text: string) => Promise<number>;
  #counted = 0;
  #uncounted: string[] = [];
  #uncountedAtMost = 0;
  #refusals = 0;
  #shortestRefused = Infinity;

  constructor(limit: number, countTokens: (text: string) => Promise<number>) {
    this.limit = limit;
    this.#countTokens = countTokens;
  }

  spend(text: string): void {
    this.#uncounted.push(text);
    this.#uncountedAtMost += maxTokens(text) + FIXED_OVERHEAD;
  }

  /** The answer of `affords` where it needs no count. */
  fitsBySize(text: string): boolean | undefined {
    const room = this.limit - this.#counted;
    if (this.#uncountedAtMost + maxTokens(text) + FIXED_OVERHEAD <= room) return true;
    const hopeless = this.#refusals >= COUNTED_REFUSALS && maxTokens(text) >= this.#shortestRefused;
    return hopeless || minTokens(text) > room ? false : undefined;
  }

  async fits(text: string): Promise<boolean> {
    const sure = this.fitsBySize(text);
    if (sure !== undefined) return sure;
    const [cost = 0, ...earlier] = await Promise.all([text, ...this.#uncounted].map(this.#countTokens));
    this.#counted += earlier.reduce((sum, tokens) => sum + tokens, 0);
    this.#uncounted = [];
    this.#uncountedAtMost = 0;
    if (this.#counted + cost <= this.limit) return true;
    this.#refusals++;
    this.#shortestRefused = Math.min(this.#shortestRefused, maxTokens(text));
    return false;
  }
}
