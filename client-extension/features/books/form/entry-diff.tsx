import { translatedList } from '../../../../shared/errors/message';
import type { EntryFields } from '../../../../shared/lore/entry';
import { getEntryStrategy } from '../../../../shared/lore/strategy';
import { t } from '../../../host/translate';
import { TextDiff } from '../../../ui/display/text-diff';
import { positionName } from '../../../ui/wording/position-names';
import { SOURCE_NAMES, settingValue, TRIGGER_NAMES } from '../../../ui/wording/setting-names';
import { BEHAVIOUR_NAMES, STRATEGY_NAMES } from '../wording';
import { FILTER_RULES } from './choices';
import { describeCharacterFilter } from './fields/character-filter-field';
import { differingSettings, SETTINGS, type Setting } from './settings';

function formatValue(entry: EntryFields, setting: Setting): string {
  if (setting === 'strategy') return STRATEGY_NAMES[getEntryStrategy(entry)];
  if (setting === 'behavesAs') return BEHAVIOUR_NAMES[entry[setting]];
  if (setting === 'insertion_position') return positionName(entry[setting]);
  if (setting === 'selectiveLogic') return FILTER_RULES.find(({ value }) => value === entry[setting])?.label ?? '';
  if (setting === 'triggers') return translatedList(entry[setting].map((trigger) => TRIGGER_NAMES[trigger]));
  if (setting === 'additional_matching_sources')
    return translatedList(entry[setting].map((source) => SOURCE_NAMES[source]));
  if (setting === 'characterFilter') return describeCharacterFilter(entry[setting]);
  if (setting === 'wakes')
    return entry.wakes ? translatedList(entry.wakes.map((uid) => `#${uid}`)) || t`No entry` : t`Any entry`;
  const value = entry[setting];
  if (value === null) return t`Default`;
  if (typeof value === 'boolean') return settingValue(value);
  if (Array.isArray(value)) return value.join(', ');
  return typeof value === 'object' ? JSON.stringify(value, null, 2) : String(value);
}

/** Each setting that differs between two versions of an entry. */
export function EntryDiff({ before, after }: { before: EntryFields; after: EntryFields }) {
  const settings = differingSettings(before, after);
  if (settings.length === 0) return <p class="rf-muted">{t`The two are the same.`}</p>;
  return (
    <div class="rf-stack">
      {settings.map((setting) => (
        <div key={setting} class="rf-field">
          <span class="rf-field-label">{SETTINGS[setting].label}</span>
          <TextDiff before={formatValue(before, setting)} after={formatValue(after, setting)} />
        </div>
      ))}
    </div>
  );
}
