import type { PendingActivation } from '../activation';
import { refOf } from '../indexed-book';
import type { GroupRule } from '../verdict';

/** What a contest between the members of inclusion groups can ask of the scan. */
export interface GroupContext {
  /** Those that earlier passes let in. */
  readonly activated: readonly PendingActivation[];
  /** The user's "use group scoring" setting. */
  readonly scoring: boolean;
  readonly random: () => number;
  /** How many of its keys are in the text. */
  readonly score: (activation: PendingActivation) => Promise<number>;
  readonly isOnCooldown: (activation: PendingActivation) => boolean;
}

export function markLoser(
  loser: PendingActivation,
  group: string,
  by: GroupRule,
  winner: PendingActivation | undefined,
): void {
  loser.rejection = { reason: 'lost-group', group, by, winner: winner && refOf(winner.candidate) };
}

/** One member, with a chance in proportion to its weight. Negative weights can leave none. */
export function drawByWeight(
  members: readonly PendingActivation[],
  random: () => number,
): PendingActivation | undefined {
  const drawn = random() * members.reduce((total, { entry }) => total + entry.groupWeight, 0);
  let reached = 0;
  return members.find(({ entry }) => {
    reached += entry.groupWeight;
    return drawn <= reached;
  });
}
