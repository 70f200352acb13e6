/** Overestimates the tokens in prose. It uses no tokenizer, since the host's may be for a different model. */
export function estimateTokensHigh(text: string): number {
  let thirds = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    thirds += code < 0x80 ? 1 : code < 0x800 ? 2 : 4;
  }
  return Math.ceil(thirds / 3);
}

/** The texts that fit together, in order. One that is too large is skipped, and later ones may still fit. */
export function takeWithinTokens(texts: readonly string[], tokens: number): string[] {
  let budget = tokens;
  return texts.filter((text) => {
    const cost = estimateTokensHigh(text) + 1;
    if (cost > budget) return false;
    budget -= cost;
    return true;
  });
}

/** The start of a text that fits, cut after a sentence or a word where possible. */
export function truncateToTokens(text: string, tokens: number): string {
  let start = text.slice(0, Math.max(1, tokens * 3));
  while (start.length > 1 && estimateTokensHigh(start) > tokens) start = start.slice(0, Math.floor(start.length * 0.9));
  if (start.length === text.length) return text;
  const edges = ['. ', '\n', '。', ' '].map((mark) => start.lastIndexOf(mark) + mark.length);
  const edge = edges.find((at) => at > Math.max(2, start.length / 2));
  return start.slice(0, edge ?? (/.[\ud800-\udbff]$/s.test(start.slice(-2)) ? -1 : undefined));
}

/** Groups texts, in order, so that each group fits. A text too long for a group is split, and nothing is left out. */
export function splitByTokens(texts: readonly string[], tokens: number): string[][] {
  const runs: string[][] = [];
  let budget = 0;
  for (let rest of texts) {
    while (rest !== '') {
      const piece = truncateToTokens(rest, tokens - 1);
      const cost = estimateTokensHigh(piece) + 1;
      if (cost > budget) {
        runs.push([]);
        budget = tokens;
      }
      runs.at(-1)?.push(piece);
      budget -= cost;
      rest = rest.slice(piece.length);
    }
  }
  return runs;
}
