import type { Entry } from '../lore/entry';
import { chanceOf, preventsRecursion } from './decorators/decorated-settings';
import { GATES } from './gates';
import type { Candidate } from './indexed-book';
import type { FalseCondition } from './templates/scope';
import type { Cause, GroupWin, Rejection, Roll } from './verdict';

/** Why the engine keeps back the text of an entry that was activated. Records store these values. */
export type Withheld = 'no-target' | 'nothing-to-replace' | 'no-counterpart' | 'too-much-work';

/**
 * An entry that a gate admitted or whose key matched in the current pass. Inclusion groups, the probability roll and
 * the budget then update it in place, and any of them may set `rejection`.
 */
export interface PendingActivation {
  readonly candidate: Candidate;
  /** The candidate's entry, unless another extension supplied its own version, or a decorator moved it. */
  readonly entry: Entry;
  readonly cause: Cause;
  readonly sticky: boolean;
  /** The entry's content without decorators. The budget step expands its macros. */
  text: string;
  /** The expanded text with a mark for each outlet that it uses, if it uses any. */
  textWithOutlets?: string;
  /** What recursion reads in place of `text`. */
  scannedText?: string;
  /** The keys of a V3 entry's `{{hidden_key}}` tags, which recursion reads too. */
  hiddenKeys?: readonly string[];
  falseConditions?: readonly FalseCondition[];
  withheld?: Withheld;
  /** The entry whose text this one's has become part of. Its own `text` is then empty. */
  joinedTo?: Candidate;
  /** The entries whose texts become part of this one's whenever they are active. */
  parts?: readonly Entry[];
  roll?: Roll;
  group?: GroupWin;
  rejection?: Rejection;
}

/** An entry that got in. */
export type Activation = Readonly<Omit<PendingActivation, 'rejection'>>;

/** The text in which an entry can trigger others. */
export function recursionTextOf({
  text,
  scannedText = text,
  hiddenKeys = [],
}: Pick<Activation, 'text' | 'scannedText' | 'hiddenKeys'>): string {
  return [scannedText, ...hiddenKeys].join('\n');
}

const GUARANTEED_CAUSES = new Set<Cause['reason']>(
  GATES.flatMap((gate) => ('admits' in gate && gate.guaranteed ? gate.reason : [])),
);

/** Whether the gate that admitted the entry also takes it past its inclusion groups and its roll. */
export const isGuaranteed = ({ cause }: PendingActivation): boolean => GUARANTEED_CAUSES.has(cause.reason);

/** Whether a vector search or another extension activated the entry. */
export const isExternal = ({ cause }: PendingActivation): boolean =>
  cause.reason === 'similar' || cause.reason === 'extension';

/** The percentage that an activation rolls against. */
export function chanceToRoll({ candidate: { decorators }, entry, cause }: PendingActivation): number {
  return cause.reason === 'kept' ? 100 : chanceOf({ entry, decorators });
}

export function needsRoll(activation: PendingActivation): boolean {
  return chanceToRoll(activation) !== 100 && !activation.sticky && !isGuaranteed(activation);
}

/** Whether the settings of an active entry and its book let its text trigger other entries. */
export function triggersRecursion(candidate: Candidate): boolean {
  const { book, decorators } = candidate;
  return !preventsRecursion(candidate) && (decorators.recursive ?? book.label.settings.recursive_scanning !== false);
}
