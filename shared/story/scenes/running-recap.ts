import { estimateTokensHigh, truncateToTokens } from '../model/token-limits';
import type { Scene } from './scene';

const RUNNING_HEADING = 'The story so far:';

/** The latest recaps that fit the budget, oldest first and with no gap between them. `scenes` are in story order. */
export function runningRecap(
  scenes: readonly Pick<Scene, 'title' | 'recap'>[],
  tokens: number,
): { text: string; count: number } | undefined {
  const lines: string[] = [];
  let budget = tokens - estimateTokensHigh(RUNNING_HEADING);
  for (const { title, recap } of scenes.toReversed()) {
    if (recap === '') continue;
    const line = title === '' ? recap : `${title}: ${recap}`;
    const cost = estimateTokensHigh(line) + 1;
    if (cost > budget) {
      if (lines.length === 0 && budget > 10) lines.push(truncateToTokens(line, budget - 1));
      break;
    }
    lines.push(line);
    budget -= cost;
  }
  return lines.length === 0
    ? undefined
    : { text: [RUNNING_HEADING, ...lines.reverse()].join('\n'), count: lines.length };
}
