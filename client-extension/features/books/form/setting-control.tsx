import { xor } from 'lodash-es';
import type { EntryFields } from '../../../../shared/lore/entry';
import type { RuleSet } from '../../../../shared/lore/rule-set';
import { getEntryStrategy, STRATEGY_ICONS, type Strategy } from '../../../../shared/lore/strategy';
import { t } from '../../../host/translate';
import { NumberField, SelectField, SwitchField, TextField } from '../../../ui/controls/fields';
import { SOURCE_NAMES, TRIGGER_NAMES } from '../../../ui/wording/setting-names';
import type { Changes } from '../saving/draft';
import { optionsOf, STRATEGY_NAMES } from '../wording';
import { FILTER_RULES, ON_OR_OFF } from './choices';
import { CharacterFilterField } from './fields/character-filter-field';
import { ContentField } from './fields/content-field';
import { JsonField } from './fields/json-field';
import { KeyChips } from './fields/key-chips';
import { PositionField } from './fields/position-field';
import { ToggleGroup } from './fields/toggle-group';
import { SETTINGS, type Setting } from './settings';
import './setting-control.css';

const STRATEGIES = optionsOf(STRATEGY_NAMES).map(({ value, label }) => ({
  value,
  label: `${STRATEGY_ICONS[value]} ${label}`,
}));
const DEFAULT_ON_OR_OFF = [{ value: null, label: t`Default` }, ...ON_OR_OFF];
const TIMER_UNITS: Readonly<Record<RuleSet, string>> = { sillytavern: t`messages`, roleforge: t`replies` };
const COUNT_RANGE = { min: 0, max: Number.MAX_SAFE_INTEGER };

export interface SettingControlProps {
  readonly setting: Setting;
  readonly entry: EntryFields;
  readonly rules: RuleSet;
  onChange(changes: Changes): void;
}

/** The control for one setting, shared by the entry form and the bulk editor. */
export function SettingControl({ setting, entry, rules, onChange }: SettingControlProps) {
  const labels = SETTINGS[setting];
  const bind = <Name extends keyof EntryFields>(name: Name) => ({
    ...labels,
    value: entry[name],
    onChange: (value: EntryFields[Name]) => onChange({ [name]: value }),
  });
  // An emptied number field is ignored: the user is about to type another number.
  const bindNumber = (value: number) => ({
    ...labels,
    value,
    onChange: (typed: number | null) => typed !== null && onChange({ [setting]: typed }),
  });
  const setStrategy = (strategy: Strategy) =>
    onChange({ constant: strategy === 'constant', vectorized: strategy === 'vectorized' });

  switch (setting) {
    case 'title_memo':
    case 'outletName':
    case 'group':
    case 'automationId':
      return <TextField {...bind(setting)} name={setting} />;
    case 'content':
      return <ContentField {...bind(setting)} />;
    case 'key':
    case 'optional_filter':
      return <KeyChips {...bind(setting)} />;
    case 'strategy':
      return <SelectField {...labels} options={STRATEGIES} value={getEntryStrategy(entry)} onChange={setStrategy} />;
    case 'insertion_position':
      return <PositionField {...bind(setting)} />;
    case 'enabled':
    case 'selective':
    case 'useProbability':
    case 'groupOverride':
    case 'excludeRecursion':
    case 'preventRecursion':
    case 'ignoreBudget':
      return <SwitchField {...bind(setting)} />;
    case 'caseSensitive':
    case 'matchWholeWords':
    case 'useGroupScoring':
      return <SelectField {...bind(setting)} options={DEFAULT_ON_OR_OFF} />;
    case 'selectiveLogic':
      return <SelectField {...bind(setting)} options={FILTER_RULES} />;
    case 'insertion_order':
    case 'displayIndex':
      return <NumberField {...bindNumber(entry[setting])} step="any" />;
    case 'probability':
      return <NumberField {...bindNumber(entry[setting])} step="any" min={0} max={100} />;
    case 'groupWeight':
      return <NumberField {...bindNumber(entry[setting])} step="any" min={0} />;
    case 'delayUntilRecursion':
      return <NumberField {...bindNumber(entry[setting])} {...COUNT_RANGE} />;
    case 'sticky':
    case 'cooldown':
    case 'delay':
      return (
        <NumberField
          {...bindNumber(entry[setting])}
          {...COUNT_RANGE}
          label={`${labels.label} (${TIMER_UNITS[rules]})`}
        />
      );
    case 'depth':
      return <NumberField {...bind(setting)} {...COUNT_RANGE} placeholder={t`Default`} />;
    case 'triggers':
    case 'additional_matching_sources': {
      const pressed: readonly string[] = entry[setting];
      const options = setting === 'triggers' ? optionsOf(TRIGGER_NAMES) : optionsOf(SOURCE_NAMES);
      const toggle = (value: string) => onChange({ [setting]: xor(pressed, [value]) });
      return <ToggleGroup<string> {...labels} options={options} pressed={pressed} onPress={toggle} />;
    }
    case 'characterFilter':
      return <CharacterFilterField {...bind(setting)} />;
    case 'extensions':
    case 'foreign':
      return <JsonField {...bind(setting)} />;
    default:
      return setting satisfies never;
  }
}
