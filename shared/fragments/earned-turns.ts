/** A campaign's earned turns, and the rate at which it earns them. */
export interface EarnedTurns {
  /** How many replies earn one turn. `null` means that turns are free. */
  readonly repliesPerTurn: number | null;
  /** Earned and not yet spent. */
  readonly turns: number;
  /** Replies counted towards the next turn. */
  readonly replies: number;
}

export const FREE_TURNS: EarnedTurns = { repliesPerTurn: null, turns: 0, replies: 0 };

export function afterReply(earned: EarnedTurns): EarnedTurns {
  if (earned.repliesPerTurn === null) return earned;
  const replies = earned.replies + 1;
  return replies < earned.repliesPerTurn ? { ...earned, replies } : { ...earned, replies: 0, turns: earned.turns + 1 };
}
