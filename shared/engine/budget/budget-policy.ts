import { settingOf } from '../../lore/book';
import type { PendingActivation } from '../activation';
import type { IndexedBook } from '../indexed-book';
import type { Ports } from '../scan-input';
import { TokenBudget } from './token-budget';

/** What a budget can ask of the scan. */
export interface BudgetContext extends Pick<Ports, 'expandMacros' | 'countTokens' | 'tokensPerByte'> {
  /** The user's World Info budget. */
  readonly limit: number;
  /** The texts that books of the other rule set have already let in. */
  readonly spent: readonly string[];
  /** Rolls the contender's dice if it has any, and marks it if it loses. */
  readonly passesRoll: (activation: PendingActivation) => boolean;
}

export interface BudgetPolicy {
  /** Once true, the scan looks no further. */
  readonly ended: boolean;
  /** Rolls, expands and weighs one pass's contenders in turn, and marks those that stay out. */
  admit(activations: readonly PendingActivation[]): Promise<void>;
  /** Hears of the text that a pass hands on to recursion. */
  noteRecursion?(text: string): void;
}

/** A book's own budget, if it has one. */
export function bookLimit({ label: { settings } }: IndexedBook): number | null {
  return settingOf(settings, 'token_budget');
}

/** Gives each book that has its own budget one purse. */
export function bookBudgets({ countTokens }: BudgetContext): (book: IndexedBook) => TokenBudget | undefined {
  const budgets = new Map<IndexedBook, TokenBudget>();
  return (book) => {
    const limit = bookLimit(book);
    if (limit !== null && !budgets.has(book)) budgets.set(book, new TokenBudget(limit, countTokens));
    return budgets.get(book);
  };
}
