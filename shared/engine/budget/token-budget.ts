import { FIXED_OVERHEAD, maxTokens, minTokens } from './token-bounds';

/** Each token count is an HTTP request. After this many texts fail to fit, skip any as long as the shortest of them. */
const MAX_FAILED_COUNTS = 24;

/** A token limit that whole texts are charged to. It counts tokens only when byte sizes cannot tell if a text fits. */
export class TokenBudget {
  readonly limit: number;
  readonly #countTokens: (text: string) => Promise<number>;
  #counted = 0;
  #uncounted: string[] = [];
  #uncountedAtMost = 0;
  #failedCounts = 0;
  #shortestFailed = Infinity;

  constructor(limit: number, countTokens: (text: string) => Promise<number>) {
    this.limit = limit;
    this.#countTokens = countTokens;
  }

  spend(text: string): void {
    this.#uncounted.push(text);
    this.#uncountedAtMost += maxTokens(text) + FIXED_OVERHEAD;
  }

  /** Whether a text fits, judged by size alone, or `undefined` if that takes a token count. */
  fitsBySize(text: string): boolean | undefined {
    const room = this.limit - this.#counted;
    if (this.#uncountedAtMost + maxTokens(text) + FIXED_OVERHEAD <= room) return true;
    const tooLongToTry = this.#failedCounts >= MAX_FAILED_COUNTS && maxTokens(text) >= this.#shortestFailed;
    return tooLongToTry || minTokens(text) > room ? false : undefined;
  }

  async fits(text: string): Promise<boolean> {
    const bySize = this.fitsBySize(text);
    if (bySize !== undefined) return bySize;
    const [cost = 0, ...earlier] = await Promise.all([text, ...this.#uncounted].map(this.#countTokens));
    this.#counted += earlier.reduce((sum, tokens) => sum + tokens, 0);
    this.#uncounted = [];
    this.#uncountedAtMost = 0;
    if (this.#counted + cost <= this.limit) return true;
    this.#failedCounts++;
    this.#shortestFailed = Math.min(this.#shortestFailed, maxTokens(text));
    return false;
  }
}
