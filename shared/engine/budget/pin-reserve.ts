import type { Candidate } from '../indexed-book';
import { mayHaveEffects } from '../macros';
import type { ScanContext } from '../scan-context';
import { bookLimit } from './budget-policy';

/**
 * The tokens to keep free for pinned `roleforge` entries, whose books are scanned last. A pin that no budget could hold
 * reserves nothing.
 */
export async function tokensReservedForPins({ pinned, input, ports }: ScanContext): Promise<number> {
  let reserved = 0;
  for (const { book, body } of [...pinned].filter(isChargedLast)) {
    const tokens = await ports.countTokens(mayHaveEffects(body) ? body : ports.expandMacros(body));
    if (tokens <= Math.min(input.budget - reserved, bookLimit(book) ?? Infinity)) reserved += tokens;
  }
  return reserved;
}

function isChargedLast({ book, entry }: Candidate): boolean {
  return book.label.settings.rules === 'roleforge' && !entry.ignoreBudget;
}
