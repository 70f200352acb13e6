/** An entry's possible strategies, highest precedence first. */
export const STRATEGIES = ['constant', 'vectorized', 'normal'] as const;
export type Strategy = (typeof STRATEGIES)[number];

export const STRATEGY_ICONS: Readonly<Record<Strategy, string>> = { constant: '🔵', vectorized: '🔗', normal: '🟢' };

/** The one place that decides a strategy. Only `true` counts, so that a stray `"yes"` in a file reads as normal. */
export function getEntryStrategy(entry: { readonly constant?: unknown; readonly vectorized?: unknown }): Strategy {
  if (entry.constant === true) return 'constant';
  if (entry.vectorized === true) return 'vectorized';
  return 'normal';
}

export interface StrategyCount {
  readonly strategy: Strategy;
  readonly count: number;
}

/** How many entries use each strategy, without the strategies that none uses. */
export function countStrategies(entries: readonly { readonly strategy: Strategy }[]): StrategyCount[] {
  return STRATEGIES.map((strategy) => ({
    strategy,
    count: entries.filter((entry) => entry.strategy === strategy).length,
  })).filter(({ count }) => count > 0);
}
