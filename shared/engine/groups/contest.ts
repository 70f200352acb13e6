import type { Contender } from '../contender';
import { refOf } from '../indexed-book';
import type { GroupRule } from '../verdict';

/** What a contest between the members of inclusion groups can ask of the scan. */
export interface Contest {
  /** Those that earlier passes let in. */
  readonly winners: readonly Contender[];
  /** The user's "use group scoring" setting. */
  readonly scoring: boolean;
  readonly random: () => number;
  /** How many of its keys are in the text. */
  readonly score: (contender: Contender) => Promise<number>;
  readonly isCooling: (contender: Contender) => boolean;
}

export function markLoser(loser: Contender, group: string, by: GroupRule, winner: Contender | undefined): void {
  loser.obstacle = { reason: 'lost-group', group, by, winner: winner && refOf(winner.candidate) };
}

/** One member, with a chance in proportion to its weight. Negative weights can leave none. */
export function drawByWeight(members: readonly Contender[], random: () => number): Contender | undefined {
  const drawn = random() * members.reduce((total, { entry }) => total + entry.groupWeight, 0);
  let reached = 0;
  return members.find(({ entry }) => {
    reached += entry.groupWeight;
    return drawn <= reached;
  });
}
