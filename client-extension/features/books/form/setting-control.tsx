import { maxBy, xor } from 'lodash-es';
import type { BookSummary } from '../../../../shared/lore/book';
import { type Entry, type EntryFields, entryTitle, groupsOf } from '../../../../shared/lore/entry';
import type { RuleSet } from '../../../../shared/lore/rule-set';
import { getEntryStrategy, STRATEGY_ICONS, type Strategy } from '../../../../shared/lore/strategy';
import { t } from '../../../host/translate';
import { SelectField, SwitchField, TextField } from '../../../ui/controls/fields';
import { NumberField } from '../../../ui/controls/number-field';
import { REQUIRED_CERTAINTY_NAMES } from '../../../ui/wording/certainty-names';
import { SOURCE_NAMES, TRIGGER_NAMES } from '../../../ui/wording/setting-names';
import { FolderField, TagsField } from '../filing/filing-fields';
import type { Changes } from '../saving/draft';
import { BEHAVIOUR_NAMES, optionsOf, STRATEGY_NAMES } from '../wording';
import { behaviourHint } from './behaviour/behaviour-hints';
import { FILTER_RULES, YES_OR_NO } from './choices';
import { CharacterFilterField } from './fields/character-filter-field';
import { ContentField } from './fields/content-field';
import { JsonField } from './fields/json-field';
import { KeyChips } from './fields/key-chips';
import { PositionField } from './fields/position-field';
import { ProbabilityField } from './fields/probability-field';
import { ToggleGroup } from './fields/toggle-group';
import { WakesField } from './fields/wakes-field';
import { offeredSources } from './offered-settings';
import { SETTINGS, type Setting } from './settings';
import './setting-control.css';

const STRATEGIES = optionsOf(STRATEGY_NAMES).map(({ value, label }) => ({
  value,
  label: `${STRATEGY_ICONS[value]} ${label}`,
}));
/** Only SillyTavern's rules fall back on the global World Info settings. */
const UNSET_NAMES: Readonly<Record<RuleSet, string>> = { sillytavern: t`Use global`, roleforge: t`Default` };
const CERTAINTIES = [{ value: null, label: t`Do not wait` }, ...optionsOf(REQUIRED_CERTAINTY_NAMES)];
const timerLabel = (name: string, rules: RuleSet) =>
  rules === 'sillytavern' ? t`${name} (messages)` : t`${name} (replies)`;
/** A count that is off at 0, and so when it is emptied. */
const OFF_WHEN_EMPTY = { min: 0, empty: 0 };

export interface SettingControlProps {
  readonly setting: Setting;
  readonly entry: EntryFields;
  readonly book: BookSummary;
  /** The book's entries, which some controls suggest or refer to. */
  readonly siblings?: readonly Entry[];
  /** What is being edited, as the start of a draft's name. */
  readonly draftName: string;
  onChange(changes: Changes): void;
  /** Given the keys as they will be once the one being typed is finished, and `undefined` once it is. */
  onTypingKey?(keys: readonly string[] | undefined): void;
}

/** Says so where an entry's own group cooldown is not the one that applies. */
function groupCooldownHint(entry: EntryFields & { uid?: number }, siblings: readonly Entry[]): string | undefined {
  const groups = groupsOf(entry);
  if (groups.length === 0)
    return entry.groupCooldown > 0 ? t`It has no effect until the entry is in a group.` : undefined;
  const isLonger = (other: Entry) =>
    other.groupCooldown > entry.groupCooldown &&
    other.uid !== entry.uid &&
    groupsOf(other).some((name) => groups.includes(name));
  const longest = maxBy(siblings.filter(isLonger), 'groupCooldown');
  return (
    longest && t`“${entryTitle(longest)}” sets ${longest.groupCooldown} for the whole group, and the longest counts.`
  );
}

/** The control for one setting, shared by the entry form and the bulk editor. */
export function SettingControl(props: SettingControlProps) {
  const { setting, entry, book, siblings = [], draftName, onChange, onTypingKey } = props;
  const labels = { ...SETTINGS[setting], hint: behaviourHint(setting, entry) ?? SETTINGS[setting].hint };
  const bind = <Name extends keyof EntryFields>(name: Name) => ({
    ...labels,
    value: entry[name],
    onChange: (value: EntryFields[Name]) => onChange({ [name]: value }),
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
      return <KeyChips {...bind(setting)} onTyping={onTypingKey} />;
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
    case 'locked':
      return <SwitchField {...bind(setting)} />;
    case 'caseSensitive':
    case 'matchWholeWords':
    case 'useGroupScoring':
      return (
        <SelectField
          {...bind(setting)}
          options={[{ value: null, label: UNSET_NAMES[book.settings.rules] }, ...YES_OR_NO]}
        />
      );
    case 'selectiveLogic':
      return <SelectField {...bind(setting)} options={FILTER_RULES} />;
    case 'insertion_order':
    case 'displayIndex':
      return <NumberField {...bind(setting)} decimal />;
    case 'probability':
      return <ProbabilityField {...labels} entry={entry} onChange={onChange} />;
    case 'groupWeight':
      return <NumberField {...bind(setting)} decimal min={0} />;
    case 'delayUntilRecursion':
      return <NumberField {...bind(setting)} {...OFF_WHEN_EMPTY} />;
    case 'sticky':
    case 'cooldown':
    case 'delay':
      return (
        <NumberField {...bind(setting)} {...OFF_WHEN_EMPTY} label={timerLabel(labels.label, book.settings.rules)} />
      );
    case 'depth':
      return <NumberField {...bind(setting)} min={0} empty={null} placeholder={t`Default`} />;
    case 'triggers':
    case 'additional_matching_sources': {
      const pressed: readonly string[] = entry[setting];
      const options =
        setting === 'triggers'
          ? optionsOf(TRIGGER_NAMES)
          : offeredSources(book).map((value) => ({ value, label: SOURCE_NAMES[value] }));
      const toggle = (value: string) => onChange({ [setting]: xor(pressed, [value]) });
      return <ToggleGroup<string> {...labels} options={options} pressed={pressed} onPress={toggle} />;
    }
    case 'characterFilter':
      return <CharacterFilterField {...bind(setting)} />;
    case 'requiredCertainty':
      return <SelectField {...bind(setting)} options={CERTAINTIES} />;
    case 'behavesAs':
      return <SelectField {...bind(setting)} options={optionsOf(BEHAVIOUR_NAMES)} />;
    case 'extensions':
    case 'foreign':
      return <JsonField {...bind(setting)} draftName={`${draftName}:${setting}`} />;
    case 'folder':
      return <FolderField {...bind(setting)} others={siblings} />;
    case 'tags':
      return <TagsField {...bind(setting)} others={siblings} onTyping={onTypingKey} />;
    case 'groupCooldown': {
      const hint = groupCooldownHint(entry, siblings) ?? labels.hint;
      return (
        <NumberField
          {...bind(setting)}
          {...OFF_WHEN_EMPTY}
          hint={hint}
          label={timerLabel(labels.label, book.settings.rules)}
        />
      );
    }
    case 'wakes':
      return <WakesField {...labels} entry={entry} siblings={siblings} onChange={(wakes) => onChange({ wakes })} />;
    default:
      return setting satisfies never;
  }
}
