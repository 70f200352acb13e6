import type { Entry } from '../lore/entry';
import type { Candidate } from './indexed-book';
import type { Cause, GroupWin, Obstacle, Roll } from './verdict';

/** An entry that one pass has put forward. Groups, dice and the budget fill in the rest as it goes by. */
export interface Contender {
  readonly candidate: Candidate;
  /** The candidate's entry, unless an extension handed in its own version. */
  readonly entry: Entry;
  readonly cause: Cause;
  readonly sticky: boolean;
  /** Its content without decorators, and with macros expanded once it has reached the budget. */
  text: string;
  roll?: Roll;
  group?: GroupWin;
  obstacle?: Obstacle;
}

export const isForced = ({ cause }: Contender): boolean => cause.reason === 'forced';

export const isSummoned = ({ cause }: Contender): boolean => cause.reason === 'similar' || cause.reason === 'extension';

export const rollsDice = ({ useProbability, probability }: Entry): boolean => useProbability && probability !== 100;

export function needsRoll(contender: Contender): boolean {
  return rollsDice(contender.entry) && !contender.sticky && !isForced(contender);
}
