/** A campaign's allowance of turns. */
export interface EarnedTurns {
  /** Replies of play that earn one turn. With `null` the economy is off and turns are free. */
  readonly repliesPerTurn: number | null;
  /** Earned and not yet spent. */
  readonly turns: number;
  /** Replies counted towards the next turn. */
  readonly replies: number;
}

export const FREE_TURNS: EarnedTurns = { repliesPerTurn: null, turns: 0, replies: 0 };

export function afterReply(economy: EarnedTurns): EarnedTurns {
  if (economy.repliesPerTurn === null) return economy;
  const replies = economy.replies + 1;
  return replies < economy.repliesPerTurn
    ? { ...economy, replies }
    : { ...economy, replies: 0, turns: economy.turns + 1 };
}
