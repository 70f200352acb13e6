import type { Pattern } from '../engine/keys/pattern';
import type { PatternResult, Ports } from '../engine/scan-input';

/** What all the patterns of one book may cost. */
const MOST_STOPS = 8;
const MOST_MS = 3000;

/** Runs pattern keys on sample texts, until they have taken all the time that one check-up has for them. */
export class PatternTrials {
  /** The entries with a pattern for which no time was left. */
  readonly untested = new Set<number>();
  readonly #findPattern: Ports['findPattern'];
  readonly #stopped = new Set<string>();
  #spentMs = 0;

  constructor(findPattern: Ports['findPattern']) {
    this.#findPattern = findPattern;
  }

  /** Gives `absent` for one that goes untested, so that nothing is held against it. */
  async run(uid: number, pattern: Pattern, text: string): Promise<PatternResult> {
    const name = `${pattern.flags} ${pattern.source}`;
    if (this.#stopped.has(name)) return 'runaway';
    if (this.#stopped.size >= MOST_STOPS || this.#spentMs >= MOST_MS) {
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
