import { needsRoll, type PendingActivation } from '../activation';
import type { IndexedBook } from '../indexed-book';
import { mayHaveEffects } from '../macros';
import { type BudgetContext, type BudgetPolicy, bookBudgets } from './budget-policy';
import { type Prefix, RunningText } from './running-text';
import type { TokenBudget } from './token-budget';

interface Uncounted extends Prefix {
  readonly activation: PendingActivation;
  readonly unexpanded: string;
}

/** SillyTavern's budget: the first entry that overflows ends it, and only "Ignore budget" entries get in afterwards. */
export class StoppingBudget implements BudgetPolicy {
  ended = false;
  readonly #context: BudgetContext;
  readonly #budgetOf: (book: IndexedBook) => TokenBudget | undefined;
  /** From earlier passes, SillyTavern charges only the text that went on to recursion. */
  #recursionText = '';

  constructor(context: BudgetContext) {
    this.#context = context;
    this.#budgetOf = bookBudgets(context);
  }

  noteRecursion(text: string): void {
    if (text) this.#recursionText = `${text}\n${this.#recursionText}`;
  }

  async admit(activations: readonly PendingActivation[]): Promise<void> {
    const { passesRoll, expandMacros } = this.#context;
    const running = new RunningText(this.#recursionText, this.#context);
    const uncounted: Uncounted[] = [];
    for (const activation of activations) {
      // Counting is batched, but an entry past the overflow must not roll or run a macro, so count before either.
      if (needsRoll(activation) || mayHaveEffects(activation.text))
        await this.#cutAtOverflow(uncounted.splice(0), running);
      const { text: unexpanded, entry } = activation;
      if (this.ended && !entry.ignoreBudget) this.#cut(activation);
      if (activation.rejection || !passesRoll(activation)) continue;
      activation.text = expandMacros(unexpanded);
      if (!entry.ignoreBudget && !(await this.#chargeBookBudget(activation))) continue;
      const prefix = running.append(activation.text);
      if (!entry.ignoreBudget) uncounted.push({ ...prefix, activation, unexpanded });
    }
    await this.#cutAtOverflow(uncounted, running);
  }

  async #cutAtOverflow(batch: readonly Uncounted[], running: RunningText): Promise<void> {
    const overflow = await running.firstOverflow(batch);
    if (!overflow) return;
    this.ended = true;
    for (const { activation, unexpanded } of batch.slice(batch.indexOf(overflow))) {
      this.#cut(activation);
      // A delayed recursion level can still read cut entries, and SillyTavern expands none after the overflow.
      if (activation !== overflow.activation) activation.text = unexpanded;
    }
  }

  #cut(activation: PendingActivation): void {
    activation.rejection = { reason: 'over-budget', budget: 'shared', limit: this.#context.limit };
  }

  /** Charges the entry to its book's own budget, if the user has set one. Returns whether it fits. */
  async #chargeBookBudget(activation: PendingActivation): Promise<boolean> {
    const budget = this.#budgetOf(activation.candidate.book);
    if (!budget) return true;
    if (await budget.fits(activation.text)) budget.spend(activation.text);
    else activation.rejection = { reason: 'over-budget', budget: 'book', limit: budget.limit };
    return !activation.rejection;
  }
}
