import type { Pattern } from '../engine/keys/pattern';
import type { PatternResult, Ports } from '../engine/scan-input';

/** Limits for all the patterns of one book together. */
const MAX_STOPS = 8;
const MAX_TOTAL_MS = 3000;

/** Runs regex keys on sample texts, until the check-up's time for patterns is used up. */
export class PatternTrials {
  /** The uids of entries with a pattern that there was no time to run. */
  readonly untested = new Set<number>();
  readonly #findPattern: Ports['findPattern'];
  readonly #stopped = new Set<string>();
  #spentMs = 0;

  constructor(findPattern: Ports['findPattern']) {
    this.#findPattern = findPattern;
  }

  /** Returns `absent` for a pattern that there was no time to run, so that it causes no finding. */
  async run(uid: number, pattern: Pattern, text: string): Promise<PatternResult> {
    const name = `${pattern.flags} ${pattern.source}`;
    if (this.#stopped.has(name)) return 'runaway';
    if (this.#stopped.size >= MAX_STOPS || this.#spentMs >= MAX_TOTAL_MS) {
      this.untested.add(uid);
      return 'absent';
    }
    const start = performance.now();
    const result = await this.#findPattern(pattern, text);
    this.#spentMs += performance.now() - start;
    if (result === 'runaway') this.#stopped.add(name);
    return result;
  }
}
