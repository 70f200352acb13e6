import { translatedList } from '../../../shared/errors/message';
import type { BookSettings } from '../../../shared/lore/book';
import type { MatchingSource, Trigger } from '../../../shared/lore/entry';
import { t } from '../../host/translate';

/** The name of each field of an entry, for the entry form, explanations and comparisons. */
export const SETTING_NAMES = {
  key: t`Primary Keywords`,
  content: t`Content`,
  enabled: t`Enabled`,
  insertion_position: t`Position`,
  outletName: t`Outlet Name`,
  ignoreBudget: t`Ignore budget`,
  optional_filter: t`Optional Filter`,
  caseSensitive: t`Case-Sensitive`,
  matchWholeWords: t`Whole Words`,
  depth: t`Scan Depth`,
  additional_matching_sources: t`Additional Matching Sources`,
  probability: t`Trigger %`,
  cooldown: t`Cooldown`,
  delay: t`Delay`,
  group: t`Inclusion Group`,
  excludeRecursion: t`Non-recursable`,
  preventRecursion: t`Prevent further recursion`,
  delayUntilRecursion: t`Delay until recursion`,
  triggers: t`Filter to Generation Triggers`,
  characterFilter: t`Filter to Characters or Tags`,
  groupCooldown: t`Group Cooldown`,
  requiredCertainty: t`Wait for its fragment`,
  wakes: t`Entries it may fire`,
  title_memo: t`Title/Memo`,
  strategy: t`Strategy`,
  insertion_order: t`Order`,
  behavesAs: t`Behaves as in`,
  folder: t`Folder`,
  tags: t`Tags`,
  locked: t`Locked`,
  selectiveLogic: t`Logic`,
  selective: t`Selective`,
  useProbability: t`Use Probability`,
  sticky: t`Sticky`,
  groupWeight: t`Group Weight`,
  groupOverride: t`Prioritize`,
  useGroupScoring: t`Group Scoring`,
  automationId: t`Automation ID`,
  displayIndex: t`Place in the custom order`,
  extensions: t`Extension data`,
  foreign: t`Imported fields`,
  constant: t`Constant`,
  vectorized: t`Vectorized`,
};

export type SettingNames = Readonly<typeof SETTING_NAMES>;

export const BOOK_SETTING_NAMES: Readonly<Record<keyof BookSettings, string>> = {
  rules: t`Rule set`,
  scan_depth: t`Scan Depth`,
  token_budget: t`Token budget`,
  recursive_scanning: t`Recursive Scan`,
  recursion_limit: t`Max Recursion Steps`,
  constants_first: t`Constants first`,
  order_before_role: t`Order before role`,
};

export function settingValue(value: string | number | boolean): string {
  if (typeof value === 'boolean') return value ? t`Yes` : t`No`;
  return String(value);
}

/** The settings that have a value, as in "Scan Depth: 8, Recursive Scan: Yes". */
export function listBookSettings(settings: Partial<BookSettings>): string {
  return translatedList(
    Object.entries(settings).flatMap(([name, value]) =>
      value === null ? [] : `${BOOK_SETTING_NAMES[name as keyof BookSettings]}: ${settingValue(value)}`,
    ),
  );
}

export const SOURCE_NAMES: Readonly<Record<MatchingSource, string>> = {
  persona: t`Persona Description`,
  description: t`Character Description`,
  personality: t`Character Personality`,
  depth_prompt: t`Character's Note`,
  scenario: t`Scenario`,
  creator_notes: t`Creator's Notes`,
  scene: t`Scene description`,
  world_state: t`Story state`,
};

export const TRIGGER_NAMES: Readonly<Record<Trigger, string>> = {
  normal: t`Normal`,
  continue: t`Continue`,
  impersonate: t`Impersonate`,
  swipe: t`Swipe`,
  regenerate: t`Regenerate`,
  quiet: t`Quiet`,
};
