import { needsRoll, type PendingActivation } from '../activation';
import type { IndexedBook } from '../indexed-book';
import { mayHaveEffects } from '../macros';
import { type BudgetContext, type BudgetPolicy, bookBudgets } from './budget-policy';
import { type Mark, RunningText } from './running-text';
import type { TokenBudget } from './token-budget';

interface Unweighed extends Mark {
  readonly activation: PendingActivation;
  readonly unexpanded: string;
}

/** SillyTavern's budget: the first entry that overflows it ends it, for all but those that ignore it. */
export class StoppingBudget implements BudgetPolicy {
  ended = false;
  readonly #context: BudgetContext;
  readonly #budgetOf: (book: IndexedBook) => TokenBudget | undefined;
  /** Of earlier passes, SillyTavern charges only the text that went on to recursion. */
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
    const unweighed: Unweighed[] = [];
    for (const activation of activations) {
      // Entries are weighed in batches, but no die is rolled and no macro run for one that lies past the overflow.
      if (needsRoll(activation) || mayHaveEffects(activation.text)) await this.#weigh(unweighed.splice(0), running);
      const { text: unexpanded, entry } = activation;
      if (this.ended && !entry.ignoreBudget) this.#cut(activation);
      if (activation.rejection || !passesRoll(activation)) continue;
      activation.text = expandMacros(unexpanded);
      if (!entry.ignoreBudget && !(await this.#payBook(activation))) continue;
      const mark = running.append(activation.text);
      if (!entry.ignoreBudget) unweighed.push({ ...mark, activation, unexpanded });
    }
    await this.#weigh(unweighed, running);
  }

  async #weigh(batch: readonly Unweighed[], running: RunningText): Promise<void> {
    const overflow = await running.firstOverflow(batch);
    if (!overflow) return;
    this.ended = true;
    for (const { activation, unexpanded } of batch.slice(batch.indexOf(overflow))) {
      this.#cut(activation);
      // Cut entries can still feed a delayed round of recursion, and SillyTavern never expanded the later ones.
      if (activation !== overflow.activation) activation.text = unexpanded;
    }
  }

  #cut(activation: PendingActivation): void {
    activation.rejection = { reason: 'over-budget', budget: 'shared', limit: this.#context.limit };
  }

  /** A budget of the book's own, which exists only where the user has set one. */
  async #payBook(activation: PendingActivation): Promise<boolean> {
    const budget = this.#budgetOf(activation.candidate.book);
    if (!budget) return true;
    if (await budget.fits(activation.text)) budget.spend(activation.text);
    else activation.rejection = { reason: 'over-budget', budget: 'book', limit: budget.limit };
    return !activation.rejection;
  }
}
