import type { PendingActivation } from '../activation';
import { refOf } from '../indexed-book';
import type { GroupRule } from '../verdict';

/** What resolving inclusion groups needs from the scan. */
export interface GroupContext {
  /** The entries that are already in, and so occupy their groups. */
  readonly activated: readonly PendingActivation[];
  /** The user's "use group scoring" setting. */
  readonly scoring: boolean;
  readonly random: () => number;
  /** An entry's group score: how many of its keys are in the text. */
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

/** Picks a member at random, in proportion to its group weight. With negative weights it may pick none. */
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
