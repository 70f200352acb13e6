import { DEFAULT_SETTINGS } from '../lore/book';
import type { Entry, MatchingSource } from '../lore/entry';
import type { RuleSet } from '../lore/rule-set';
import type { PendingActivation } from './activation';
import type { BudgetContext, BudgetPolicy } from './budget/budget-policy';
import { SkippingBudget } from './budget/skipping-budget';
import { StoppingBudget } from './budget/stopping-budget';
import type { GroupContext } from './groups/group-context';
import { resolveRoleForgeGroups } from './groups/roleforge-groups';
import { resolveSillyTavernGroups } from './groups/sillytavern-groups';
import type { Pattern } from './keys/pattern';
import { asciiEdges, betweenWordEdges, normalizeSpelling, unicodeEdges, type WordEdges } from './keys/words';
import type { WorldInfoSettings } from './scan-input';
import { TIMER_UNITS } from './timers';
import type { TimerUnit } from './verdict';

/** Everything that differs between the two rule sets. docs/reference/rules.md has the same table for users. */
export interface Rules {
  /** The settings that apply where neither the entry nor its book states one. */
  readonly settings: (user: WorldInfoSettings) => WorldInfoSettings;
  /** Applied to plain keys and to the scanned text before they are compared. */
  readonly normalize: (text: string) => string;
  readonly wordEdges: WordEdges;
  readonly adjustPattern: (pattern: Pattern, entry: Entry) => Pattern;
  /** The matching sources that every entry scans, in addition to its own. */
  readonly sources: readonly MatchingSource[];
  /** Whether an entry with scan depth 0 still scans the texts other than messages. */
  readonly scansAtDepthZero: boolean;
  /** Whether a group's scores count keys as they are scanned, with macros expanded and spaces trimmed. */
  readonly scoresExpandedKeys: boolean;
  /** Whether a character filter's file that the user does not have stands for their character of that name. */
  readonly filtersByName: boolean;
  readonly timerUnit: TimerUnit;
  readonly winsRoll: (rolled: number, chance: number) => boolean;
  readonly resolveGroups: (
    activations: readonly PendingActivation[],
    context: GroupContext,
  ) => Promise<PendingActivation[]>;
  /** The budget also expands each entry's macros. Only the `roleforge` one leaves outlets for `fillOutlets`. */
  readonly createBudget: (context: BudgetContext) => BudgetPolicy;
}

export const RULES: Readonly<Record<RuleSet, Rules>> = {
  sillytavern: {
    settings: (user) => user,
    normalize: (text) => text,
    wordEdges: asciiEdges,
    adjustPattern: (pattern) => pattern,
    sources: [],
    scansAtDepthZero: false,
    scoresExpandedKeys: false,
    filtersByName: false,
    timerUnit: TIMER_UNITS.sillytavern,
    winsRoll: (rolled, chance) => rolled <= chance,
    resolveGroups: resolveSillyTavernGroups,
    createBudget: (context) => new StoppingBudget(context),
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
    normalize: normalizeSpelling,
    wordEdges: unicodeEdges,
    adjustPattern: withEntrySettings,
    sources: ['scene', 'world_state'],
    scansAtDepthZero: true,
    scoresExpandedKeys: true,
    filtersByName: true,
    timerUnit: TIMER_UNITS.roleforge,
    winsRoll: (rolled, chance) => rolled < chance,
    resolveGroups: resolveRoleForgeGroups,
    createBudget: (context) => new SkippingBudget(context),
  },
};

function withEntrySettings({ source, flags }: Pattern, { caseSensitive, matchWholeWords }: Entry): Pattern {
  return {
    source: matchWholeWords ? betweenWordEdges(source) : source,
    flags: caseSensitive === null ? flags : flags.replace('i', '') + (caseSensitive ? '' : 'i'),
  };
}
