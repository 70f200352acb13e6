import type { PendingActivation } from '../activation';
import type { IndexedBook } from '../indexed-book';
import { mayHaveEffects } from '../macros';
import { expandExceptOutlets } from '../outlets';
import { type BudgetContext, type BudgetPolicy, bookBudgets } from './budget-policy';
import { TokenBudget } from './token-budget';

/** When one entry needs a token count, the counts of this many later entries are requested with it. */
const LOOK_AHEAD = 12;

/** The `roleforge` budget: an entry that does not fit is skipped, and smaller ones still enter. */
export class SkippingBudget implements BudgetPolicy {
  readonly ended = false;
  readonly #context: BudgetContext;
  readonly #shared: TokenBudget;
  readonly #budgetOf: (book: IndexedBook) => TokenBudget | undefined;

  constructor(context: BudgetContext) {
    this.#context = context;
    this.#shared = new TokenBudget(context.limit, context.countTokens);
    this.#budgetOf = bookBudgets(context);
    for (const text of context.spent) this.#shared.spend(text);
  }

  async admit(activations: readonly PendingActivation[]): Promise<void> {
    for (const [at, activation] of activations.entries()) {
      if (!this.#context.passesRoll(activation)) continue;
      expandExceptOutlets(activation, this.#context.expandMacros);
      if (activation.entry.ignoreBudget || activation.text === '') continue;

      const budgets = [this.#budgetOf(activation.candidate.book), this.#shared].filter(
        (budget) => budget !== undefined,
      );
      if (budgets.some((budget) => budget.fitsBySize(activation.text) === undefined)) {
        this.#countAhead(activations.slice(at + 1, at + 1 + LOOK_AHEAD));
      }
      await this.#charge(activation, budgets);
    }
  }

  async #charge(activation: PendingActivation, budgets: readonly TokenBudget[]): Promise<void> {
    for (const budget of budgets) {
      if (await budget.fits(activation.text)) continue;
      activation.rejection = {
        reason: 'over-budget',
        budget: budget === this.#shared ? 'shared' : 'book',
        limit: budget.limit,
      };
      return;
    }
    for (const budget of budgets) budget.spend(activation.text);
  }

  /** Starts token counts early. They are memoized, so `fits` later gets each result, or its error. */
  #countAhead(activations: readonly PendingActivation[]): void {
    const { countTokens, expandMacros } = this.#context;
    for (const { text } of activations) if (!mayHaveEffects(text)) countTokens(expandMacros(text)).catch(() => {});
  }
}
