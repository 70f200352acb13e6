import type { Entry } from '../lore/entry';
import type { Candidate } from './indexed-book';
import type { Cause, GroupWin, Rejection, Roll } from './verdict';

/** An entry that one pass has put forward. Groups, dice and the budget fill in the rest as it goes by. */
export interface PendingActivation {
  readonly candidate: Candidate;
  /** The candidate's entry, unless an extension handed in its own version. */
  readonly entry: Entry;
  readonly cause: Cause;
  readonly sticky: boolean;
  /** Its content without decorators, and with macros expanded once it has reached the budget. */
  text: string;
  roll?: Roll;
  group?: GroupWin;
  rejection?: Rejection;
}

export const isForced = ({ cause }: PendingActivation): boolean => cause.reason === 'forced';

export const isExternal = ({ cause }: PendingActivation): boolean =>
  cause.reason === 'similar' || cause.reason === 'extension';

export const usesProbability = ({ useProbability, probability }: Entry): boolean =>
  useProbability && probability !== 100;

export function needsRoll(activation: PendingActivation): boolean {
  return usesProbability(activation.entry) && !activation.sticky && !isForced(activation);
}
