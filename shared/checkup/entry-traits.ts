import { usesProbability } from '../engine/activation';
import { GATES } from '../engine/gates';
import type { Candidate } from '../engine/indexed-book';
import { patternOf } from '../engine/keys/pattern';
import { mayHoldMacro } from '../engine/macros';
import { type Entry, FILTER_LOGIC } from '../lore/entry';

/** Whether a key is matched as written, being neither a regex nor a macro. */
export const isPlain = (key: string): boolean => !mayHoldMacro(key) && !patternOf(key.trim());

export const filterKeys = (entry: Entry): readonly string[] => (entry.selective ? entry.optional_filter : []);

/** Whether an entry's optional filter requires keys, as opposed to forbidding them. */
export const filterRequiresKeys = (entry: Entry): boolean =>
  filterKeys(entry).length > 0 &&
  (entry.selectiveLogic === FILTER_LOGIC.any || entry.selectiveLogic === FILTER_LOGIC.all);

/** Whether an entry's activation depends on a probability roll or an inclusion group. */
export const dependsOnChance = (entry: Entry): boolean => usesProbability(entry) || entry.group.trim() !== '';

/** Whether anything other than an entry's keys and filter decides if it activates. */
export function isConditional(candidate: Candidate): boolean {
  return dependsOnChance(candidate.entry) || GATES.some((gate) => 'blocks' in gate && gate.isConditionOf?.(candidate));
}
