import { settingOf } from '../../lore/book';
import type { Contender } from '../contender';
import type { IndexedBook } from '../indexed-book';
import type { Ports } from '../scan-input';
import { Purse } from './purse';

/** What a budget can ask of the scan. */
export interface Admission extends Pick<Ports, 'expandMacros' | 'countTokens' | 'tokensPerByte'> {
  /** The user's World Info budget. */
  readonly limit: number;
  /** The texts that books of the other rule set have already let in. */
  readonly spent: readonly string[];
  /** Rolls the contender's dice if it has any, and marks it if it loses. */
  readonly passesRoll: (contender: Contender) => boolean;
}

export interface Budget {
  /** Once true, the scan looks no further. */
  readonly ended: boolean;
  /** Rolls, expands and weighs one pass's contenders in turn, and marks those that stay out. */
  admit(contenders: readonly Contender[]): Promise<void>;
  /** Hears of the text that a pass hands on to recursion. */
  noteRecursion?(text: string): void;
}

/** A book's own budget, if it has one. */
export function bookLimit({ label: { settings } }: IndexedBook): number | null {
  return settingOf(settings, 'token_budget');
}

/** Gives each book that has its own budget one purse. */
export function bookPurses({ countTokens }: Admission): (book: IndexedBook) => Purse | undefined {
  const purses = new Map<IndexedBook, Purse>();
  return (book) => {
    const limit = bookLimit(book);
    if (limit !== null && !purses.has(book)) purses.set(book, new Purse(limit, countTokens));
    return purses.get(book);
  };
}
