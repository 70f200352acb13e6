import { RULES } from '../../../../shared/engine/rules';
import type { BookSummary } from '../../../../shared/lore/book';
import { MATCHING_SOURCES, type MatchingSource } from '../../../../shared/lore/entry';
import { SOURCE_FLAGS } from '../../../../shared/lore/native-entry';
import type { RuleSet } from '../../../../shared/lore/rule-set';
import { isNativeId } from '../../../library/book-id';
import type { Setting } from './settings';

/** The settings that a rule set does not read. An entry keeps their values, for the day that its book changes rules. */
const IGNORED: Readonly<Record<RuleSet, readonly Setting[]>> = {
  sillytavern: [],
  roleforge: ['groupOverride', 'useGroupScoring'],
};

export function offeredSettings(settings: readonly Setting[], book: BookSummary): Setting[] {
  // A native entry's unknown fields stay in its file, so it has no imported ones.
  const hidden = [...IGNORED[book.settings.rules], ...(isNativeId(book.uuid) ? ['foreign'] : [])];
  return settings.filter((setting) => !hidden.includes(setting));
}

/** The texts that an entry can ask to have searched: all but those that its rule set searches anyway. */
export function offeredSources({ uuid, settings }: BookSummary): MatchingSource[] {
  const sources = isNativeId(uuid) ? Object.values(SOURCE_FLAGS) : MATCHING_SOURCES;
  return sources.filter((source) => !RULES[settings.rules].sources.includes(source));
}
