import { DEFAULT_SETTINGS } from '../lore/book';
import type { Entry, MatchingSource } from '../lore/entry';
import type { RuleSet } from '../lore/rule-set';
import type { Admission, Budget } from './budget/budget';
import { SkippingBudget } from './budget/skipping-budget';
import { StoppingBudget } from './budget/stopping-budget';
import type { Contender } from './contender';
import type { Contest } from './groups/contest';
import { contestAsHost } from './groups/host-contest';
import { contestByRank } from './groups/ranked-contest';
import type { Pattern } from './keys/pattern';
import { asciiEdges, betweenWordEdges, tidy, unicodeEdges, type WordEdges } from './keys/words';
import type { WorldInfoSettings } from './scan-input';
import type { TimerUnit } from './verdict';

/** All that differs between the two rule sets. */
export interface Rules {
  /** What holds where neither the entry nor its book says. */
  readonly settings: (user: WorldInfoSettings) => WorldInfoSettings;
  /** Applied to plain keys and to the text alike. */
  readonly spell: (text: string) => string;
  readonly wordEdges: WordEdges;
  readonly adjustPattern: (pattern: Pattern, entry: Entry) => Pattern;
  /** Scanned by every entry, whatever its own list. */
  readonly sources: readonly MatchingSource[];
  /** Whether an entry that scans no messages still scans the other texts. */
  readonly scansAtDepthZero: boolean;
  /** Whether a group's scores count keys as they are scanned, with macros expanded and spaces trimmed. */
  readonly scoresExpandedKeys: boolean;
  readonly timerUnit: TimerUnit;
  readonly winsRoll: (rolled: number, chance: number) => boolean;
  readonly contestGroups: (contenders: readonly Contender[], contest: Contest) => Promise<Contender[]>;
  readonly openBudget: (admission: Admission) => Budget;
}

export const RULES: Readonly<Record<RuleSet, Rules>> = {
  sillytavern: {
    settings: (user) => user,
    spell: (text) => text,
    wordEdges: asciiEdges,
    adjustPattern: (pattern) => pattern,
    sources: [],
    scansAtDepthZero: false,
    scoresExpandedKeys: false,
    timerUnit: 'messages',
    winsRoll: (rolled, chance) => rolled <= chance,
    contestGroups: contestAsHost,
    openBudget: (admission) => new StoppingBudget(admission),
  },
  roleforge: {
    settings: (user) => ({
      ...user,
      depth: DEFAULT_SETTINGS.roleforge.scan_depth,
      recursive: DEFAULT_SETTINGS.roleforge.recursive_scanning,
      minActivations: 0,
      maxPasses: 0,
      caseSensitive: false,
      wholeWords: true,
    }),
    spell: tidy,
    wordEdges: unicodeEdges,
    adjustPattern: withEntrySettings,
    sources: ['scene', 'world_state'],
    scansAtDepthZero: true,
    scoresExpandedKeys: true,
    timerUnit: 'replies',
    winsRoll: (rolled, chance) => rolled < chance,
    contestGroups: contestByRank,
    openBudget: (admission) => new SkippingBudget(admission),
  },
};

function withEntrySettings({ source, flags }: Pattern, { caseSensitive, matchWholeWords }: Entry): Pattern {
  return {
    source: matchWholeWords ? betweenWordEdges(source) : source,
    flags: caseSensitive === null ? flags : flags.replace('i', '') + (caseSensitive ? '' : 'i'),
  };
}
