import { EntryEvaluator } from '../entry-evaluator';
import type { Candidate, IndexedBook } from '../indexed-book';
import { mayHaveEffects } from '../macros';
import { FIRST_PASS } from '../pass';
import type { ScanContext } from '../scan-context';
import { bookLimit } from './budget-policy';
import { isKeptFirst } from './constants-first';

/**
 * The tokens to keep free for `roleforge` entries that are pinned or kept first, since their books are scanned last.
 * An entry that no budget could hold reserves nothing.
 */
export async function reservedTokens(context: ScanContext): Promise<number> {
  const { pinned, input, ports } = context;
  const entries = [...new Set([...pinned, ...constantsKeptFirst(context)])].filter(isChargedLast);
  const costs = await Promise.all(
    entries.map(({ body }) => ports.countTokens(mayHaveEffects(body) ? body : ports.expandMacros(body))),
  );
  const reservedIn = new Map<IndexedBook, number>();
  let reserved = 0;
  for (const [at, { book }] of entries.entries()) {
    const tokens = costs[at] ?? 0;
    const inBook = (reservedIn.get(book) ?? 0) + tokens;
    if (reserved + tokens > input.budget || inBook > (bookLimit(book) ?? Infinity)) continue;
    reservedIn.set(book, inBook);
    reserved += tokens;
  }
  return reserved;
}

function constantsKeptFirst(context: ScanContext): Candidate[] {
  const evaluator = new EntryEvaluator('roleforge', context);
  return context.input.books
    .flatMap(({ book }) => (book.label.settings.constants_first ? [...book.alwaysChecked] : []))
    .filter((one) => isKeptFirst(one) && isChargedLast(one) && evaluator.checkGates(one, FIRST_PASS)?.active)
    .sort((a, b) => b.entry.insertion_order - a.entry.insertion_order);
}

function isChargedLast({ book, entry }: Candidate): boolean {
  return book.label.settings.rules === 'roleforge' && !entry.ignoreBudget;
}
