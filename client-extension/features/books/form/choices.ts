import { FILTER_LOGIC, type MatchingSource, type Trigger } from '../../../../shared/lore/entry';
import { t } from '../../../host/translate';

export const FILTER_RULES = [
  { value: FILTER_LOGIC.any, label: t`At least one` },
  { value: FILTER_LOGIC.all, label: t`All of them` },
  { value: FILTER_LOGIC.none, label: t`None of them` },
  { value: FILTER_LOGIC.notAll, label: t`Not all of them` },
];

export const ON_OR_OFF = [
  { value: true, label: t`On` },
  { value: false, label: t`Off` },
];

export const SOURCE_NAMES: Readonly<Record<MatchingSource, string>> = {
  persona: t`Persona`,
  description: t`Character description`,
  personality: t`Personality`,
  depth_prompt: t`Character's note`,
  scenario: t`Scenario`,
  creator_notes: t`Creator's notes`,
  scene: t`Scene`,
  world_state: t`World state`,
};

export const TRIGGER_NAMES: Readonly<Record<Trigger, string>> = {
  normal: t`New reply`,
  continue: t`Continue`,
  impersonate: t`Impersonate`,
  swipe: t`Swipe`,
  regenerate: t`Regenerate`,
  quiet: t`Background`,
};
