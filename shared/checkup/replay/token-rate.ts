import { clamp } from 'lodash-es';
import { maxTokens } from '../../engine/budget/token-bounds';
import type { ActiveBook, Ports } from '../../engine/scan-input';

const SAMPLED_ENTRIES = 40;
const SAMPLED_LENGTH = 400;

/** Returns a token counter that makes no requests. It uses the real tokenizer's rate on one sample of the books. */
export async function countingByRate(
  books: readonly ActiveBook[],
  countTokens: Ports['countTokens'],
): Promise<Ports['countTokens']> {
  const candidates = books.flatMap(({ book }) => book.candidates());
  const step = Math.ceil(candidates.length / SAMPLED_ENTRIES);
  const sample = candidates
    .filter((_, at) => at % step === 0)
    .map(({ body }) => body.slice(0, SAMPLED_LENGTH))
    .join('\n');
  // The engine's budgets rely on no token being shorter than a byte.
  const rate = sample.trim() === '' ? 1 : clamp((await countTokens(sample)) / maxTokens(sample), 0.1, 1);
  return async (text) => Math.ceil(maxTokens(text) * rate);
}
