import type { Contender } from '../contender';
import type { IndexedBook } from '../indexed-book';
import { mayHaveEffects } from '../macros';
import { type Admission, type Budget, bookPurses } from './budget';
import { Purse } from './purse';

/** How many counts to ask for at once, when one turns out to be needed. */
const LOOK_AHEAD = 12;

/** The `roleforge` budget: an entry that does not fit is skipped, and smaller ones still enter. */
export class SkippingBudget implements Budget {
  readonly ended = false;
  readonly #admission: Admission;
  readonly #shared: Purse;
  readonly #purseOf: (book: IndexedBook) => Purse | undefined;

  constructor(admission: Admission) {
    this.#admission = admission;
    this.#shared = new Purse(admission.limit, admission.countTokens);
    this.#purseOf = bookPurses(admission);
    for (const text of admission.spent) this.#shared.spend(text);
  }

  async admit(contenders: readonly Contender[]): Promise<void> {
    for (const [at, contender] of contenders.entries()) {
      if (!this.#admission.passesRoll(contender)) continue;
      contender.text = this.#admission.expandMacros(contender.text);
      if (contender.entry.ignoreBudget || contender.text === '') continue;

      const purses = [this.#purseOf(contender.candidate.book), this.#shared].filter((purse) => purse !== undefined);
      if (purses.some((purse) => purse.surelyAffords(contender.text) === undefined)) {
        this.#countAhead(contenders.slice(at + 1, at + 1 + LOOK_AHEAD));
      }
      await this.#pay(contender, purses);
    }
  }

  async #pay(contender: Contender, purses: readonly Purse[]): Promise<void> {
    for (const purse of purses) {
      if (await purse.affords(contender.text)) continue;
      contender.obstacle = {
        reason: 'over-budget',
        budget: purse === this.#shared ? 'shared' : 'book',
        limit: purse.limit,
      };
      return;
    }
    for (const purse of purses) purse.spend(contender.text);
  }

  /** The scan remembers counts, so these are under way when their turn comes. A failure shows then, too. */
  #countAhead(contenders: readonly Contender[]): void {
    const { countTokens, expandMacros } = this.#admission;
    for (const { text } of contenders) if (!mayHaveEffects(text)) countTokens(expandMacros(text)).catch(() => {});
  }
}
