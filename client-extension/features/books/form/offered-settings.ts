import { RULES } from '../../../../shared/engine/rules';
import { MATCHING_SOURCES, type MatchingSource } from '../../../../shared/lore/entry';
import type { RuleSet } from '../../../../shared/lore/rule-set';
import type { Setting } from './settings';

/** The settings that a rule set does not read. An entry keeps their values, for the day that its book changes rules. */
const IGNORED: Readonly<Record<RuleSet, readonly Setting[]>> = {
  sillytavern: [],
  roleforge: ['groupOverride', 'useGroupScoring'],
};

export function offeredSettings(settings: readonly Setting[], rules: RuleSet): Setting[] {
  return settings.filter((setting) => !IGNORED[rules].includes(setting));
}

/** The texts that an entry can ask to have searched: all but those that its rule set searches anyway. */
export function offeredSources(rules: RuleSet): MatchingSource[] {
  return MATCHING_SOURCES.filter((source) => !RULES[rules].sources.includes(source));
}
