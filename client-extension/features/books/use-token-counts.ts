import { type Signal, useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { estimateTokens } from '../../../shared/engine/budget/token-bounds';
import { countTokens } from '../../host/models/tokens';

/** Each token count is an HTTP request, so none is made for text that is scrolling past or being typed. */
const DEBOUNCE_MS = 400;

/** The tokenizer's counts, by text. */
export type TokenCounts = Signal<ReadonlyMap<string, number>>;

/**
 * Returns a function that gives a text's tokens: an estimate ("~120") at once, then the tokenizer's count ("117").
 * A caller that shows a total passes `shared`, to add up the same numbers.
 */
export function useTokenCounts(texts: readonly string[], shared?: TokenCounts): (text: string) => string {
  const own: TokenCounts = useSignal(new Map());
  const store = shared ?? own;
  const counts = store.value;

  useEffect(() => {
    let isCurrent = true;
    const countAll = async () => {
      const counted = new Map<string, number>();
      for (const text of texts) if (isCurrent) counted.set(text, counts.get(text) ?? (await countTokens(text)));
      if (isCurrent) store.value = counted;
    };
    // Where the tokenizer fails, the estimates stay.
    const timer = setTimeout(() => countAll().catch(() => undefined), DEBOUNCE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [texts.join('\0')]);

  return (text) =>
    text === '' ? '0' : (counts.get(text)?.toLocaleString() ?? `~${estimateTokens(text).toLocaleString()}`);
}
