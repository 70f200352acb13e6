import { usesProbability } from '../engine/activation';
import type { Candidate } from '../engine/indexed-book';
import { patternOf } from '../engine/keys/pattern';
import { mayHoldMacro } from '../engine/macros';
import { type Entry, FILTER_LOGIC } from '../lore/entry';

/** Matched as it is written: no pattern and no macro. */
export const isPlain = (key: string): boolean => !mayHoldMacro(key) && !patternOf(key.trim());

export const filterKeys = (entry: Entry): readonly string[] => (entry.selective ? entry.optional_filter : []);

/** Whether its filter asks for words, as against forbidding them. */
export const filterRequiresKeys = (entry: Entry): boolean =>
  filterKeys(entry).length > 0 &&
  (entry.selectiveLogic === FILTER_LOGIC.any || entry.selectiveLogic === FILTER_LOGIC.all);

/** Whether a roll or a group's contest has a say in its getting in. */
export const dependsOnChance = (entry: Entry): boolean => usesProbability(entry) || entry.group.trim() !== '';

/** Whether something beside its keys and filter decides if it gets in. */
export function isConditional({ entry, decorators }: Candidate): boolean {
  const { names, tags } = entry.characterFilter;
  return (
    dependsOnChance(entry) ||
    entry.delay + entry.delayUntilRecursion + entry.triggers.length + names.length + tags.length > 0 ||
    decorators.includes('@@dont_activate')
  );
}
