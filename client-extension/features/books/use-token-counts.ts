import { useEffect, useState } from 'preact/hooks';
import { estimateTokens } from '../../../shared/engine/budget/token-bounds';
import { countTokens } from '../../host/models/tokens';

/** A count costs a request, so none is made for text that is scrolling past or being typed. */
const REST_MS = 400;

/** Gives a text's tokens as "~120" at once, and as "117" once the user's tokenizer has counted it. */
export function useTokenCounts(texts: readonly string[]): (text: string) => string {
  const [counts, setCounts] = useState<ReadonlyMap<string, number>>(new Map());

  useEffect(() => {
    let wanted = true;
    const countAll = async () => {
      const counted = new Map<string, number>();
      for (const text of texts) if (wanted) counted.set(text, counts.get(text) ?? (await countTokens(text)));
      if (wanted) setCounts(counted);
    };
    // Where the tokenizer fails, the estimates stay.
    const timer = setTimeout(() => countAll().catch(() => undefined), REST_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [texts.join('\0')]);

  return (text) =>
    text === '' ? '0' : (counts.get(text)?.toLocaleString() ?? `~${estimateTokens(text).toLocaleString()}`);
}
