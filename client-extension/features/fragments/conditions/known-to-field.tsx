import { difference, uniq, xor } from 'lodash-es';
import { translatedList } from '../../../../shared/errors/message';
import { sameCharacterName } from '../../../../shared/lore/character-name';
import { characterFilterChoices, chatCharacters } from '../../../host/chat/characters';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { SelectField } from '../../../ui/controls/fields';

interface Props {
  readonly value: readonly string[];
  onChange(names: readonly string[]): void;
}

/** Chooses characters by name. Those of the open chat are one tap away, and the others are in a list. */
export function KnownToField({ value, onChange }: Props) {
  const installed = uniq([...characterFilterChoices().names.values()]).sort();
  const offered = uniq([...chatCharacters().values(), ...value]);
  const others = difference(installed, offered).map((name) => ({ value: name, label: name }));
  const missing = value.filter((name) => !installed.some((one) => sameCharacterName(one, name)));
  const toggle = (name: string) => onChange(xor(value, [name]));
  return (
    <fieldset class="rf-field">
      <legend class="rf-field-label">{t`Known only to`}</legend>
      <div class="rf-row">
        {offered.map((name) => (
          <Button key={name} aria-pressed={value.includes(name)} onClick={() => toggle(name)}>
            {name}
          </Button>
        ))}
        {others.length > 0 && (
          <SelectField
            hideLabel
            label={t`Add a character`}
            options={[{ value: '', label: t`Add a character` }, ...others]}
            value=""
            onChange={(name) => name && toggle(name)}
          />
        )}
      </div>
      <p class="rf-hint">
        {value.length === 0
          ? t`With nobody chosen, its passages can enter every character's prompt.`
          : t`Its passages enter only these characters' prompts. You and the Lorekeeper can still read it.`}{' '}
        {missing.length > 0 && t`You have no character called ${translatedList(missing)}.`}
      </p>
    </fieldset>
  );
}
