import { settingOf } from '../../lore/book';
import type { PendingActivation } from '../activation';
import type { IndexedBook } from '../indexed-book';
import type { Ports } from '../scan-input';
import { TokenBudget } from './token-budget';

/** What a budget policy needs from the scan. */
export interface BudgetContext extends Pick<Ports, 'expandMacros' | 'countTokens' | 'tokensPerByte'> {
  /** The user's World Info budget. */
  readonly limit: number;
  /** The texts that the earlier rule set has already activated, which count against `limit`. */
  readonly spent: readonly string[];
  /** Rolls the entry's probability, if it has one, and sets its `rejection` when the roll fails. */
  readonly passesRoll: (activation: PendingActivation) => boolean;
}

/** How a rule set decides which entries fit. One instance serves all the passes of a scan. */
export interface BudgetPolicy {
  /** True once the budget is exhausted, which ends recursion. */
  readonly ended: boolean;
  /** Rolls, expands and counts one pass's entries in order, and sets `rejection` on those that stay out. */
  admit(activations: readonly PendingActivation[]): Promise<void>;
  /** Called with the text that a pass adds to recursion. */
  noteRecursion?(text: string): void;
}

/** A book's own token limit, if it has one. */
export function bookLimit({ label: { settings } }: IndexedBook): number | null {
  return settingOf(settings, 'token_budget');
}

/** Returns a lookup of each book's `TokenBudget`, which is `undefined` for a book with no limit of its own. */
export function bookBudgets({ countTokens }: BudgetContext): (book: IndexedBook) => TokenBudget | undefined {
  const budgets = new Map<IndexedBook, TokenBudget>();
  return (book) => {
    const limit = bookLimit(book);
    if (limit !== null && !budgets.has(book)) budgets.set(book, new TokenBudget(limit, countTokens));
    return budgets.get(book);
  };
}
